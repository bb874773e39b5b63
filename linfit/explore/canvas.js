// Paints the marks that Python sends, over a backdrop that matplotlib drew, and reports drags.
// All positions are in the figure's own pixels: there is no mathematics here.

const GRAB = 14; // how near a handle the pointer must be

function paint(pen, mark) {
  const { buffer, byteOffset, byteLength } = mark.xy;
  const xy = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
  const radius = mark.size / 2;
  pen.save();
  if (mark.kind !== "text") {
    pen.beginPath();
    pen.rect(...mark.box);
    pen.clip();
  }
  pen.fillStyle = pen.strokeStyle = mark.colour;
  pen.globalAlpha = mark.opacity;
  pen.lineWidth = mark.kind === "line" ? mark.size : 1.6;
  pen.lineJoin = "bevel";
  pen.setLineDash(mark.dash.map((length) => length * mark.size));
  const finish = () => {
    if (mark.kind === "area" || mark.kind === "dots") pen.fill();
    else pen.stroke();
    pen.beginPath();
  };
  pen.beginPath();
  for (let i = 0; i < xy.length; i += 2) {
    const x = xy[i];
    const y = xy[i + 1];
    if (Number.isNaN(x + y)) {
      finish();
    } else if (mark.kind === "text") {
      pen.font = `${mark.size}px "DejaVu Sans", Verdana, sans-serif`;
      pen.textAlign = "right";
      pen.textBaseline = "middle";
      pen.fillText(mark.text, x - 7, y);
    } else if (mark.kind === "line" || mark.kind === "area") {
      pen.lineTo(x, y);
      // Browsers are slow to stroke one long path that keeps crossing itself.
      if (mark.kind === "line" && !mark.dash.length && i % 64 === 62) {
        finish();
        pen.lineTo(x, y);
      }
    } else if (radius < 2) {
      pen.fillRect(x - radius, y - radius, mark.size, mark.size);
    } else {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      finish();
    }
  }
  finish();
  pen.restore();
}

function render({ model, el }) {
  el.classList.add("linfit");
  el.innerHTML = `<div class="linfit-picture"><img alt=""><canvas role="img"></canvas></div>
    <div class="linfit-readout mathjax_ignore" aria-live="polite"></div>`;
  const [image, canvas, readout] = el.querySelectorAll("img, canvas, .linfit-readout");
  const pen = canvas.getContext("2d");

  function showBackdrop() {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("backdrop")], { type: "image/png" }));
  }

  function showFrame() {
    const frame = model.get("frame");
    const [width, height] = frame.size;
    const scale = window.devicePixelRatio;
    if (canvas.width !== Math.round(width * scale) || canvas.height !== Math.round(height * scale)) {
      canvas.width = Math.round(width * scale);
      canvas.height = Math.round(height * scale);
    }
    canvas.parentNode.style.aspectRatio = `${width} / ${height}`;
    canvas.style.touchAction = frame.handles.length ? "none" : "auto";
    canvas.setAttribute("aria-label", frame.title);
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.clearRect(0, 0, width, height);
    for (const mark of frame.marks) paint(pen, mark);
    readout.style.minHeight = `${frame.lines * 20}px`;
    readout.textContent = frame.readout;
  }

  function locate(event) {
    const { size, handles } = model.get("frame");
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * size[0]) / box.width;
    const y = ((event.clientY - box.top) * size[1]) / box.height;
    const distances = handles.map(([hx, hy]) => Math.hypot(hx - x, hy - y));
    const nearest = Math.min(...distances);
    return { x, y, handle: nearest <= GRAB ? distances.indexOf(nearest) : null };
  }

  // A synced trait drops the positions that the kernel is too busy to take. Messages would queue.
  function report(action, where) {
    model.set("pointer", { action, ...where, time: performance.now() });
    model.save_changes();
  }

  let held = null;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !model.get("frame").handles.length) return;
    event.preventDefault();
    const where = locate(event);
    if (where.handle === null) return report("add", where);
    if (event.shiftKey) return report("remove", where);
    held = where.handle;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const where = locate(event);
    canvas.style.cursor = held !== null ? "grabbing" : where.handle !== null ? "grab" : "default";
    if (held !== null) report("drag", { ...where, handle: held });
  };
  canvas.onpointerup = canvas.onpointercancel = () => (held = null);

  model.on("change:backdrop", showBackdrop);
  model.on("change:frame", showFrame);
  showBackdrop();
  showFrame();
  return () => URL.revokeObjectURL(image.src);
}

export default { render };
