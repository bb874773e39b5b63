// An exercise: buttons for a choice, a box for each number, or an editor for code.

import { attemptOf, codeAbove, holds, setAside, written } from "./attempts.js";
import { editor } from "./editor.js";
import { answerBox, button, row, setValue, verdictLine } from "./elements.js";
import { plots } from "./plots.js";
import { keep, recall, warn, watch } from "./storage.js";

const KEYS = tr("Shift+Enter runs the code. While you type, Tab indents; Esc and then Tab moves on.");
const SOLVED = tr("You solved this exercise earlier, and that still counts.");
const LARGEST_PLOTS = 50_000; // characters. Larger ones are not stored, to leave room for answers.

// A stored verdict keeps the words that it was given in. Its status follows the page's language.
const STATUS = { BLANK: tr("Not attempted yet"), UNFIXED: tr("Not fixed yet"), WRONG: tr("Not yet"), RIGHT: tr("Correct") };
const withStatus = (verdict) => verdict && { ...verdict, status: STATUS[verdict.outcome] ?? verdict.status };

// The lesson's list of options, which stands somewhere above the exercise in its section.
function optionsAbove(element, letters) {
  for (let above = element; above; above = above.previousElementSibling) {
    const items = above.matches("ul") ? [...above.children] : [];
    const starts = items.map((item) => item.textContent.trim().slice(0, 2));
    if (`${starts}` === `${letters.map((letter) => `${letter}.`)}`) return above;
  }
  return null;
}

// Each way to answer gives its element, and a function that shows a stored record in it.

function choices(element, { name, letters }, { change, check }) {
  const list = optionsAbove(element, letters);
  const buttons = letters.map((letter, index) => {
    const one = button("", () => {
      change({ letter });
      check("exercises.typed", { name, texts: [letter] });
    });
    const item = list?.children[index];
    one.append(...(item ? (item.querySelector("p") ?? item).childNodes : [letter]));
    return Object.assign(one, { value: letter });
  });
  list?.remove();
  return {
    element: make("div", { className: "live-choices" }, ...buttons),
    show: ({ letter }) => buttons.forEach((one) => (one.ariaPressed = one.value === letter)),
  };
}

function boxes({ name, boxes: labels }, { change, check }) {
  const texts = () => inputs.map((input) => input.value);
  const oninput = () => change({ texts: texts() });
  const inputs = labels.map(() => answerBox({ placeholder: tr("a number or a calculation"), oninput }));
  const fields = labels.map((text, k) => make("label", {}, make("code", {}, text), inputs[k]));
  function onsubmit(event) {
    event.preventDefault();
    check("exercises.typed", { name, texts: texts() });
  }
  return {
    element: make("form", { className: "live-row", onsubmit }, ...fields, make("button", {}, tr("Check"))),
    show: (record) => inputs.forEach((input, k) => setValue(input, record.texts?.[k] ?? "")),
  };
}

function code(element, { name, number, answer, stub, ready }, { change, check, startAgain }) {
  const onRun = () => check("exercises.run", { name, answer, code: area.value, earlier: codeAbove(element) });
  const onEdit = () => change({ code: area.value });
  const label = number ? tr("Python code for exercise {number}", { number }) : tr("Python code");
  const { area, run, show } = editor(label, { onEdit, onRun });
  const help = make(
    "details",
    { className: "live-help" },
    make("summary", {}, tr("What can my code use?")),
    make("p", {}, tr("Whatever you have run in the exercises above, and these names:"), " ", make("code", {}, ready.join(", "))),
    make("p", {}, KEYS),
  );
  return {
    element: make("div", {}, area, row(button(tr("Run and check"), run), button(tr("Start again"), startAgain)), help),
    show: (record) => show(record.code ?? stub),
  };
}

// The editor as a second way to answer. It is in sight whenever it holds the reader's code.
function folded(field, { boxes, needsCode }) {
  const element = make("details", { open: needsCode }, make("summary", {}, tr("Or work it out in Python")), field.element);
  let hadCode = false;
  function show(record) {
    const hasCode = record.code !== undefined;
    element.open ||= hasCode && !hadCode;
    element.hidden = !(boxes || needsCode || hasCode);
    hadCode = hasCode;
    field.show(record);
  }
  return { element, show };
}

function otherAnswers(bringBack) {
  const [summary, list] = [make("summary"), make("div")];
  const element = make("details", { className: "live-aside" }, summary, list);
  function item(attempt) {
    const status = attempt.verdict && !attempt.edited ? [make("span", {}, withStatus(attempt.verdict).status)] : [];
    const back = button(tr("Bring it back"), () => bringBack(attempt));
    return make("div", {}, make("pre", {}, written(attempt)), row(back, ...status));
  }
  function show(record) {
    const others = (record.aside ?? []).filter((attempt) => !holds(record, attempt));
    element.hidden = !others.length;
    summary.textContent = tr("Your other answers ({count})", { count: others.length });
    list.replaceChildren(...others.reverse().map(item));
  }
  return { element, show };
}

export function exercise(element, part, python) {
  const [key, plotsKey] = [`exercise ${part.name}`, `plots ${part.name}`];
  const output = make("pre", { className: "live-output" });
  const [line, showVerdict] = verdictLine();
  const solvedBefore = make("p", { className: "live-help" }, SOLVED);
  const gallery = make("div");
  const draw = plots(gallery);
  let checks = 0; // Only the latest one is shown.
  let notice = null; // stands in for the stored verdict while a check runs, or after one has failed
  let shown = null;

  // A correct answer is set aside before it is changed.
  function change(changes) {
    const record = recall(key);
    const isRight = record.verdict?.outcome === "RIGHT" && !record.edited;
    keep(key, { ...changes, edited: true, ...(isRight && { aside: setAside(record, record) }) });
  }

  function bringBack(attempt) {
    const record = recall(key);
    notice = null;
    keep(key, { ...attemptOf(attempt), aside: holds(attempt, record) ? record.aside : setAside(record, record) });
  }

  function startAgain() {
    const record = recall(key);
    if (record.code === undefined) return;
    keep(key, { code: undefined, edited: true, aside: setAside(record, record) });
    aside.element.open = true;
  }

  function show() {
    const record = recall(key);
    warn(element, key);
    if (shown === JSON.stringify([record, notice])) return;
    shown = JSON.stringify([record, notice]);
    for (const field of [...fields, aside]) field.show(record);
    const { verdict, edited, solved } = record;
    showVerdict(notice ?? withStatus(verdict));
    printed(output, (verdict?.output ?? "") + (verdict?.error ?? ""));
    line.classList.toggle("live-outdated", Boolean(edited && !notice));
    solvedBefore.hidden = !solved || verdict?.outcome === "RIGHT";
  }

  async function check(request, values) {
    const [mine, asked] = [++checks, recall(key)];
    const isReady = document.documentElement.dataset.python === "ready";
    notice = { message: isReady ? tr("Checking…") : tr("Waiting for Python to start…") };
    show();
    try {
      const { pictures, ...verdict } = await python.ask(request, values);
      if (verdict.outcome === "RIGHT") keep(key, { solved: true }); // whatever is tried afterwards
      if (mine !== checks) return;
      notice = null;
      // A typed answer leaves the output and the plots that it was read from.
      const now = recall(key);
      keep(key, { verdict: { ...now.verdict, ...verdict }, edited: written(now) !== written(asked) });
      if (!pictures) return;
      keep(plotsKey, { scenes: JSON.stringify(pictures).length <= LARGEST_PLOTS ? pictures : [] });
      draw(pictures);
    } catch (error) {
      if (mine === checks) notice = { status: tr("Not checked"), message: error.message };
      show();
    }
  }

  const actions = { change, check, startAgain };
  const fields = [];
  if (part.letters) fields.push(choices(element, part, actions));
  if (part.boxes) fields.push(boxes(part, actions));
  const inPython = code(element, part, actions);
  fields.push(fields.length ? folded(inPython, part) : inPython);
  const aside = otherAnswers(bringBack);
  line.dataset.outdated = tr("Before your last change:");
  element.dataset.name = part.name;
  element.replaceChildren(...fields.map((one) => one.element), gallery, output, line, solvedBefore, aside.element);
  watch(show);
  try {
    draw(recall(plotsKey).scenes);
  } catch {
    draw(); // They were stored for another version of the canvas. The next run draws them again.
  }
}
