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
  return () => picture.close();
}

export default { render };
