// Paints an explorer's board and frames (see frames.py), and reports clicks, taps and drags.
// It knows nothing of its host, and holds no mathematics: only where things go on the screen.
//
//   const picture = new Picture(element, (gesture) => { /* session.gesture(**gesture) */ });
//   picture.show(board, frame); // Pass the same board object for as long as it is unchanged.

const INK = "#222222";
const REACH = { mouse: 14, touch: 24 }; // how near a handle the pointer must be, in pixels
const SLIP = { mouse: 3, touch: 8 }; // how far the pointer may move and still make a click
const NARROWEST_PANEL = 190; // below this, the panels stack
const STACKED_HEIGHT = 240;
const LOWEST_ROW = 140; // with less height than this for each, stacked panels share rows
export const LINE_HEIGHT = 20; // of the readout
const DOUBLE_CLICK = 500; // milliseconds
// Type sizes, and the room for a title and for an x axis. A picture that is short of room is tight.
const ROOMY = { tick: 13, label: 14, title: 26, axis: 46, key: 20 };
const TIGHT = { tick: 11, label: 12, title: 20, axis: 35, key: 15 };
const KEY = { width: 30, gap: 6, space: 20 }; // an entry in a legend

// Left to itself, a browser may draw Chinese in a Japanese face, whose characters differ.
const SIMPLIFIED = '"Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Source Han Sans SC"';

const font = (size) => `${size}px "DejaVu Sans", Verdana, Arial, ${SIMPLIFIED}, sans-serif`;
const place = (box, x, y) => [box.left + x * box.width, box.top + (1 - y) * box.height];
const widest = (pen, ticks) => Math.max(0, ...ticks.map(([, text]) => pen.measureText(text).width));

// Painting

function write(pen, text, x, y, align, room) {
  pen.textAlign = align;
  pen.textBaseline = "middle";
  pen.fillText(text, x, y, room);
}

// Paint a flat list of pixel positions in a look. A NaN ends one shape and starts the next.
function trace(pen, look, xy) {
  const { kind, size, dash } = look;
  pen.save();
  pen.fillStyle = pen.strokeStyle = look.colour;
  pen.globalAlpha = look.opacity;
  pen.lineWidth = kind === "line" ? size : 1.6;
  pen.lineJoin = "bevel";
  pen.setLineDash(dash.map((length) => length * size));
  const finish = () => {
    if (kind === "area" || kind === "dots") pen.fill();
    else pen.stroke();
    pen.beginPath();
  };
  pen.beginPath();
  for (let i = 0; i < xy.length; i += 2) {
    const x = xy[i];
    const y = xy[i + 1];
    if (Number.isNaN(x + y)) {
      finish();
    } else if (kind === "text") {
      pen.font = font(size);
      write(pen, look.text, x - 7, y, "right");
    } else if (kind === "line" || kind === "area") {
      pen.lineTo(x, y);
      // Browsers are slow to stroke one long path that keeps crossing itself.
      if (kind === "line" && !dash.length && i % 64 === 62) {
        finish();
        pen.lineTo(x, y);
      }
    } else if (size < 4) {
      pen.fillRect(x - size / 2, y - size / 2, size, size);
    } else {
      pen.arc(x, y, size / 2, 0, 2 * Math.PI);
      finish();
    }
  }
  finish();
  pen.restore();
}

// From vertical sides to the corners of squares that reach towards the middle of the box.
function corners(sides, box) {
  const xy = [];
  for (let i = 0; i < sides.length; i += 6) {
    const [x, top, , bottom] = sides.subarray(i, i + 4);
    const far = x + Math.abs(top - bottom) * (x < box.left + box.width / 2 ? 1 : -1);
    xy.push(x, top, far, top, far, bottom, x, bottom, NaN, NaN);
  }
  return xy;
}

function paintMark(pen, mark, box) {
  const { buffer, byteOffset, byteLength } = mark.xy;
  const xy = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
  for (let i = 0; i < xy.length; i += 2) [xy[i], xy[i + 1]] = place(box, xy[i], xy[i + 1]);
  pen.save();
  if (mark.kind !== "text") {
    pen.beginPath();
    pen.rect(box.left, box.top, box.width, box.height);
    pen.clip();
  }
  if (mark.kind === "squares") trace(pen, { ...mark, kind: "area" }, corners(xy, box));
  else trace(pen, mark, xy);
  pen.restore();
}

function paintKey(pen, key, x, y) {
  const end = x + KEY.width;
  const shapes = { line: [x, y, end, y], area: [x, y - 5, end, y - 5, end, y + 5, x, y + 5] };
  const opacity = key.kind === "line" ? Math.max(key.opacity, 0.4) : key.opacity;
  trace(pen, { ...key, opacity }, shapes[key.kind] ?? [end - 9, y]);
  write(pen, key.text, end + KEY.gap, y, "left");
}

function paintAxes(pen, panel, box, sizes) {
  const { left, top, width, height } = box;
  const bottom = top + height;
  const strokes = [left, top, left, bottom, left + width, bottom, NaN, NaN];
  pen.font = font(sizes.tick);
  const { ticks } = panel.x;
  const apart = ticks.length > 1 ? (ticks[1][0] - ticks[0][0]) * width : width;
  const every = Math.ceil((widest(pen, ticks) + 6) / apart);
  ticks.forEach(([share, text], index) => {
    const [x] = place(box, share, 0);
    const half = pen.measureText(text).width / 2;
    const overhang = Math.max(x + half - (left + width + 13), 0);
    strokes.push(x, bottom, x, bottom + 5, NaN, NaN);
    if (index % every === 0 && overhang < 6) write(pen, text, x - overhang, bottom + sizes.tick + 2, "center");
  });
  let lastWritten = Infinity;
  for (const [share, text] of panel.y.ticks) {
    const [, y] = place(box, 0, share);
    strokes.push(left - 5, y, left, y, NaN, NaN);
    if (Math.abs(lastWritten - y) < sizes.tick) continue;
    write(pen, text, left - 8, y, "right");
    lastWritten = y;
  }
  trace(pen, { kind: "line", colour: INK, size: 1, dash: [], opacity: 1 }, strokes);
  panel.legend.forEach((key, row) => paintKey(pen, key, left + 10, top + 14 + row * sizes.key));
  pen.font = font(sizes.label);
  write(pen, panel.title, left + width / 2, top + 1 - sizes.title / 2, "center", width + 20);
  write(pen, panel.x.label, left + width / 2, bottom + sizes.axis + 2 - sizes.label, "center", width + 20);
  pen.save();
  pen.translate(left - box.margin + 12, top + height / 2);
  pen.rotate(-Math.PI / 2);
  write(pen, panel.y.label, 0, 0, "center", height + 16);
  pen.restore();
}

// Laying out

// Where each entry of the legend goes, in as many centred rows as it needs.
function layOutLegend(pen, legend, width, sizes) {
  pen.font = font(sizes.tick);
  const rows = [];
  for (const key of legend) {
    const length = KEY.width + KEY.gap + pen.measureText(key.text).width + KEY.space;
    if (!rows.length || rows.at(-1).length + length > width) rows.push({ length: 0, keys: [] });
    rows.at(-1).keys.push([key, rows.at(-1).length]);
    rows.at(-1).length += length;
  }
  const keys = rows.flatMap(({ length, keys }, row) =>
    keys.map(([key, x]) => [key, x + (width - length + KEY.space) / 2, (row + 0.7) * sizes.key]),
  );
  return { keys, bottom: rows.length * sizes.key + 4 };
}

const isStacked = (board, width) => width < NARROWEST_PANEL * Math.max(board.columns, 2.5);

function wantedHeight(pen, board, width) {
  if (!isStacked(board, width)) return Math.round(board.height * Math.max(width / board.width, 0.85));
  return layOutLegend(pen, board.legend, width, ROOMY).bottom + Math.max(board.panels.length, 1) * STACKED_HEIGHT;
}

// The panels of each row. If they do not share out evenly, the first rows have fewer.
function inRows(board, width, height) {
  const { panels, columns } = board;
  const stackable = Math.min(Math.max(Math.floor(height / LOWEST_ROW), 1), panels.length);
  const count = isStacked(board, width) ? stackable : Math.ceil(panels.length / columns);
  const start = (row) => Math.floor((row * panels.length) / count);
  return Array.from({ length: count }, (_, row) => panels.slice(start(row), start(row + 1)));
}

function layOut(pen, board, width, height, sizes) {
  const { keys, bottom } = layOutLegend(pen, board.legend, width, sizes);
  const rows = inRows(board, width, height - bottom);
  const rowHeight = (height - bottom) / rows.length;
  const marginOf = (panel) => widest(pen, panel.y.ticks) + (panel.y.label ? sizes.label + 20 : 14);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const boxes = [];
  rows.forEach((panels, row) => {
    const margins = panels.map((panel) =>
      rows.length > 1 ? Math.max(...board.panels.map(marginOf)) : marginOf(panel),
    );
    const unit = (width - sum(margins) - 14 * panels.length) / sum(panels.map((p) => p.width));
    const above = panels.some((panel) => panel.title) ? sizes.title : 8;
    let edge = 0;
    panels.forEach((panel, column) => {
      const margin = margins[column];
      const top = bottom + row * rowHeight + above;
      const size = { width: unit * panel.width, height: rowHeight - above - sizes.axis };
      boxes.push({ left: edge + margin, top, ...size, margin });
      edge += margin + size.width + 14;
    });
  });
  return { width, height, keys, boxes };
}

export class Picture {
  constructor(element, report) {
    element.classList.add("linfit");
    element.innerHTML = `<div class="linfit-picture"><canvas role="img"></canvas></div>
      <div class="linfit-readout mathjax_ignore" aria-live="polite"></div>`;
    [this.card, this.canvas, this.readout] = element.querySelectorAll("div, canvas");
    this.backdrop = document.createElement("canvas");
    this.report = report;
    this.listen();
    this.watcher = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    this.watcher.observe(this.card);
  }

  show(board, frame) {
    if (board !== this.board) this.layout = null;
    Object.assign(this, { board, frame });
    this.canvas.setAttribute("aria-label", frame.title);
    this.readout.style.minHeight = `${frame.lines * LINE_HEIGHT}px`;
    this.readout.textContent = frame.readout.replaceAll(" = ", "\u00a0=\u00a0"); // no break there
    // Measuring makes the browser lay out the whole page, so a frame alone does without it.
    if (this.layout && this.scale === window.devicePixelRatio) this.paint();
    else this.resize();
  }

  close() {
    this.watcher.disconnect();
  }

  paintBackdrop(width, height, scale, sizes) {
    const pen = this.backdrop.getContext("2d");
    const { keys, boxes } = (this.layout = layOut(pen, this.board, width, height, sizes));
    this.scale = scale;
    this.canvas.dataset.boxes = JSON.stringify(boxes); // where the panels are, for tests
    for (const canvas of [this.canvas, this.backdrop]) {
      canvas.width = Math.round(width * scale);
      canvas.height = Math.round(height * scale);
      canvas.getContext("2d").scale(scale, scale);
    }
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width + 1, height + 1);
    pen.fillStyle = INK;
    pen.font = font(sizes.tick);
    for (const [key, x, y] of keys) paintKey(pen, key, x, y);
    for (const mark of this.board.backdrop) paintMark(pen, mark, boxes[mark.panel]);
    this.board.panels.forEach((panel, index) => paintAxes(pen, panel, boxes[index], sizes));
  }

  resize() {
    if (!this.board) return;
    // Out of sight it has no width, but it should already take up the height that it will need.
    const width = this.card.clientWidth || this.layout?.width || this.board.width;
    const pen = this.canvas.getContext("2d");
    const wanted = wantedHeight(pen, this.board, width);
    this.card.style.height = `${wanted}px`;
    const height = this.card.clientHeight || wanted; // The host's styles may allow it less.
    const scale = window.devicePixelRatio;
    if (this.layout?.width !== width || this.layout.height !== height || this.scale !== scale) {
      this.paintBackdrop(width, height, scale, height < wanted ? TIGHT : ROOMY);
    }
    this.paint();
  }

  paint() {
    const { backdrop, scale } = this;
    const pen = this.canvas.getContext("2d");
    pen.drawImage(backdrop, 0, 0, backdrop.width / scale, backdrop.height / scale);
    for (const mark of this.frame.marks) paintMark(pen, mark, this.layout.boxes[mark.panel]);
  }

  // Pointing

  pixel({ clientX, clientY }) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    const zoom = this.layout.width / width;
    return [(clientX - left) * zoom, (clientY - top) * zoom];
  }

  // The handle near a pixel, or else the empty spot of a panel that is under it, or else null.
  target([x, y], device) {
    const { boxes } = this.layout;
    let found = null;
    let nearest = REACH[device];
    this.frame.handles.forEach(([panel, ...shares], handle) => {
      const at = place(boxes[panel], ...shares);
      const distance = Math.hypot(at[0] - x, at[1] - y);
      if (distance <= nearest) [found, nearest] = [{ panel, handle, at }, distance];
    });
    if (found || !this.frame.handles.length) return found;
    const panel = boxes.findIndex(
      ({ left, top, width, height }) =>
        x >= left && x <= left + width && y >= top && y <= top + height,
    );
    return panel < 0 ? null : { panel, handle: null, at: [x, y] };
  }

  send(kind, { panel, handle }, [x, y]) {
    const { left, top, width, height } = this.layout.boxes[panel];
    this.report({ kind, panel, handle, x: (x - left) / width, y: 1 - (y - top) / height });
  }

  listen() {
    const { canvas } = this;
    const deviceOf = (event) => (event.pointerType === "touch" ? "touch" : "mouse");
    const onHandle = (target) => target !== null && target.handle !== null;
    let held = null;
    let lastClick = null;
    // The second half of a double click may come before the picture shows what the first half did.
    function isRepeat({ kind, time, from }, device) {
      if (kind !== lastClick?.kind || time - lastClick.time > DOUBLE_CLICK) return false;
      return Math.hypot(from[0] - lastClick.from[0], from[1] - lastClick.from[1]) <= REACH[device];
    }
    canvas.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary || !this.layout) return;
      const from = this.pixel(event);
      const target = this.target(from, deviceOf(event));
      if (!target) return;
      // Otherwise a notebook would select the cell, and might scroll it from under the pointer.
      event.preventDefault();
      held = { ...target, from, moved: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!event.isPrimary || !this.layout) return;
      const [x, y] = this.pixel(event);
      if (!held) {
        canvas.style.cursor = onHandle(this.target([x, y], "mouse")) ? "grab" : "default";
        return;
      }
      const [dx, dy] = [x - held.from[0], y - held.from[1]];
      held.moved ||= Math.hypot(dx, dy) > SLIP[deviceOf(event)];
      if (held.moved && onHandle(held)) this.send("drag", held, [held.at[0] + dx, held.at[1] + dy]);
    };
    canvas.onpointerup = (event) => {
      if (!event.isPrimary) return;
      const click = { kind: event.shiftKey ? "shift-click" : "click", time: event.timeStamp, from: held?.from };
      if (held && !held.moved && !isRepeat(click, deviceOf(event))) {
        this.send(click.kind, held, held.at);
        lastClick = click;
      }
      held = null;
    };
    canvas.onpointercancel = () => (held = null);
    // A finger on a handle drags it. Anywhere else, it scrolls the page.
    const holdStill = (event) => onHandle(held) && event.preventDefault();
    canvas.addEventListener("touchstart", holdStill, { passive: false });
  }
}
