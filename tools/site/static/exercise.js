// An exercise: buttons for a choice, a box for each number, or an editor for code.

import { Picture } from "./canvas.js";
import { editor } from "./editor.js";
import { button, decoded, make, printed, row, verbatim, verdictLine } from "./elements.js";
import { keep, recall } from "./storage.js";

const KEYS = "Shift+Enter runs the code. While you type, Tab indents; Esc and then Tab moves on.";
const editors = []; // of this page, in order

// The lesson's list of options, which stands somewhere above the exercise in its section.
function optionsAbove(element, letters) {
  for (let above = element; above; above = above.previousElementSibling) {
    const items = above.matches("ul") ? [...above.children] : [];
    const starts = items.map((item) => item.textContent.trim().slice(0, 2));
    if (`${starts}` === `${letters.map((letter) => `${letter}.`)}`) return above;
  }
  return null;
}

function choices(element, { name, letters }, { state, change, check }) {
  const list = optionsAbove(element, letters);
  const mark = () => buttons.forEach((one) => (one.ariaPressed = one.value === state.letter));
  const buttons = letters.map((letter, index) => {
    const one = button("", () => {
      change({ letter });
      mark();
      check("exercises.typed", { name, texts: [letter] });
    });
    const item = list?.children[index];
    one.append(...(item ? (item.querySelector("p") ?? item).childNodes : [letter]));
    return Object.assign(one, { value: letter });
  });
  list?.remove();
  mark();
  return make("div", { className: "live-choices" }, ...buttons);
}

function boxes({ name, boxes: labels }, { state, change, check }) {
  const texts = () => inputs.map((input) => input.value);
  const inputs = labels.map((_, index) =>
    verbatim("input", {
      value: state.texts?.[index] ?? "",
      placeholder: "a number or a calculation",
      oninput: () => change({ texts: texts() }),
    }),
  );
  const fields = labels.map((text, k) => make("label", {}, make("code", {}, text), inputs[k]));
  function onsubmit(event) {
    event.preventDefault();
    check("exercises.typed", { name, texts: texts() });
  }
  return make("form", { className: "live-row", onsubmit }, ...fields, make("button", {}, "Check"));
}

function code({ name, number, stub, ready }, { state, change, check }) {
  const above = [...editors];
  let running = null;
  async function onRun() {
    if (running) return;
    running = new AbortController();
    stop.hidden = false;
    const earlier = above.map((other) => other.value);
    await check("exercises.run", { name, code: area.value, earlier }, running.signal);
    if (document.activeElement === stop) run.focus();
    [running, stop.hidden] = [null, true];
  }
  const onEdit = () => change({ code: area.value });
  const label = number ? `Python code for exercise ${number}` : "Python code";
  const { area, replaceAll } = editor(state.code ?? stub, label, { onEdit, onRun });
  editors.push(area);
  const run = button("Run and check", onRun);
  const stop = Object.assign(button("Stop", () => running.abort()), { hidden: true });
  const help = make(
    "details",
    { className: "live-help" },
    make("summary", {}, "What can my code use?"),
    make("p", {}, "The lesson's names, and your own functions from above: ", make("code", {}, ready.join(", "))),
    make("p", {}, KEYS),
  );
  const reset = button("Start again", () => replaceAll(stub));
  return make("div", {}, area, row(run, reset, stop), help);
}

export function exercise(element, part, python) {
  const key = `exercise ${part.name}`;
  const state = recall(key);
  const output = make("pre", { className: "live-output" });
  const [line, showVerdict] = verdictLine();
  const gallery = make("div");
  let pictures = [];
  let checks = 0; // Only the latest one is shown.

  // Only what has changed is written, since another tab may have this lesson open too.
  function save(changes) {
    Object.assign(state, changes);
    keep(key, { ...recall(key), ...changes }, element);
    line.classList.toggle("live-outdated", Boolean(state.edited));
  }

  function show(verdict) {
    showVerdict(verdict);
    printed(output, (verdict?.output ?? "") + (verdict?.error ?? ""));
  }

  function draw(scenes = []) {
    pictures.forEach((picture) => picture.close());
    gallery.replaceChildren();
    pictures = scenes.map(([board, frame]) => {
      const picture = new Picture(gallery.appendChild(make("div")), () => {});
      picture.show(decoded(board), decoded({ ...frame, title: "Your plot", lines: 0 }));
      return picture;
    });
  }

  async function check(request, values, signal) {
    const mine = ++checks;
    save({ edited: false, verdict: null });
    const isReady = document.documentElement.dataset.python === "ready";
    show({ message: isReady ? "Checking…" : "Waiting for Python to start…" });
    try {
      const { pictures: scenes, ...verdict } = await python.ask(request, values, signal);
      if (verdict.outcome === "RIGHT") save({ solved: true }); // whatever is tried afterwards
      if (mine !== checks) return;
      save({ verdict });
      show(verdict);
      if (scenes) draw(scenes); // A typed answer leaves the plots that it was read from.
    } catch (error) {
      show({ status: "Not checked", message: error.message });
    }
  }

  const answer = { state, check, change: (changes) => save({ ...changes, edited: true }) };
  const fields = [];
  if (part.letters) fields.push(choices(element, part, answer));
  if (part.boxes) fields.push(boxes(part, answer));
  if (!fields.length) fields.push(code(part, answer));
  else if (part.boxes || part.needsCode) {
    const open = part.needsCode || "code" in state;
    const summary = make("summary", {}, "Or work it out in Python");
    fields.push(make("details", { open }, summary, code(part, answer)));
  }
  element.dataset.name = part.name;
  element.replaceChildren(...fields, gallery, output, line);
  line.classList.toggle("live-outdated", Boolean(state.edited));
  show(state.verdict);
}
