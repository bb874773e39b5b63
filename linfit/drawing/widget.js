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
  let before = null; // what the box said, if it is being typed in
  function listen(type, respond) {
    function heard(event) {
      const boxes = canvas.closest(".linfit-explorer")?.querySelectorAll(".widget-readout") ?? [];
      const box = [...boxes].indexOf(event.target);
      if (box >= 0) respond(event, box);
    }
    document.addEventListener(type, heard, { capture: true, signal });
  }
  function finish({ target }, box) {
    if (before === null) return;
    send({ box, text: target.textContent });
    [target.textContent, before] = [before, null];
  }
  listen("beforeinput", ({ target }) => (before ??= target.textContent));
  listen("focusout", finish);
  listen("keydown", (event, box) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    finish(event, box);
  });
}

export default { render };
