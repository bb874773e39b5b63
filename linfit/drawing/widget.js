// Joins canvas.js to anywidget. The two files are served as one module, so Picture is in scope.

function render({ model, el }) {
  // While the kernel is busy, a synced trait keeps only its latest value, where messages would
  // queue. That suits a drag, but no click may be lost. So the trait holds the latest few
  // gestures, numbered, and a drag replaces only its own earlier position.
  function report(gesture) {
    const recent = model.get("gestures").slice(-15);
    const [number, last] = recent.at(-1) ?? [0, {}];
    if (gesture.kind === "drag" && last.kind === "drag" && last.handle === gesture.handle) {
      recent.pop();
    }
    model.set("gestures", [...recent, [number + 1, gesture]]);
    model.save_changes();
  }

  const picture = new Picture(el, report);
  const show = () => picture.show(model.get("board"), model.get("frame"));
  model.on("change:board", show);
  model.on("change:frame", show);
  show();
  const shown = new AbortController();
  readNumberBoxes(el, (typed) => model.send(typed), shown.signal);
  return () => {
    picture.close();
    shown.abort();
  };
}

// The number beside a slider can be typed over. ipywidgets takes it only on Enter, and reads 1,5
// as 1. So the text goes to Python, and the box shows the old number until its slider moves.
function readNumberBoxes(canvas, send, signal) {
  const boxes = () => [...(canvas.closest(".linfit-explorer")?.querySelectorAll(".widget-readout") ?? [])];
  const listen = (type, respond) => document.addEventListener(type, respond, { capture: true, signal });
  let typing = null; // a box, and what it said before
  function finish() {
    if (!typing) return;
    send({ box: boxes().indexOf(typing.box), text: typing.box.textContent });
    typing.box.textContent = typing.before;
    typing = null;
  }
  listen("beforeinput", ({ target }) => {
    if (boxes().includes(target)) typing ??= { box: target, before: target.textContent };
  });
  listen("focusout", finish);
  // A slider or the picture can be pressed without taking the focus.
  listen("pointerdown", ({ target }) => target !== typing?.box && finish());
  listen("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !boxes().includes(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    finish();
  });
}

export default { render };
