// An explorer: HTML controls with the same canvas that the notebooks use.

import { LINE_HEIGHT, Picture } from "./canvas.js";
import { button, decoded, row } from "./elements.js";

const PLAY_INTERVAL = 150; // milliseconds

function inputFor({ kind, options, min, max, step }) {
  if (kind === "Slider") return make("input", { type: "range", min, max, step });
  if (kind === "Ladder") return make("input", { type: "range", min: 0, max: options.length - 1 });
  if (kind === "Menu") return make("select", {}, ...options.map((name, k) => new Option(name, k)));
  return make("input", { type: "checkbox" });
}

function control(name, description, send) {
  const input = Object.assign(inputFor(description), { name });
  const words = make("span", { className: "live-value", ariaHidden: "true" });
  const label = make("label", {}, make("span", {}, description.label), input);
  const property = input.type === "checkbox" ? "checked" : "value";
  const cast = input.type === "checkbox" ? Boolean : Number;
  input.oninput = () => send({ control: name, value: cast(input[property]) });
  label.classList.toggle("live-tickbox", input.type === "checkbox");
  if (input.type === "range") label.append(words);
  function show([position, text], mayMove) {
    if (mayMove) input[property] = position;
    words.textContent = text;
    if (input.type === "range") input.setAttribute("aria-valuetext", text);
  }
  return { label, input, show };
}

// A button that steps a slider to its end.
function player(input) {
  let timer = null;
  function toggle() {
    timer = timer ? clearInterval(timer) : setInterval(step, PLAY_INTERVAL);
    play.textContent = timer ? tr("pause") : tr("play");
    if (timer && input.value === input.max) input.value = input.min;
  }
  function step() {
    input.stepUp();
    input.oninput();
    if (input.value === input.max) toggle();
  }
  const play = button(tr("play"), toggle);
  return play;
}

// Does a later action make an earlier one pointless? No click or press ever is.
const replaces = (later, earlier) =>
  later.control
    ? later.control === earlier.control
    : later.kind === "drag" && earlier.kind === "drag" && later.handle === earlier.handle;

export function explorer(element, part, python) {
  const waiting = [];
  let saved = ""; // the settings, in case Python is stopped and starts again
  let [board, busy, lines] = [null, false, 0];

  function send(action) {
    if (bar.disabled) return;
    if (waiting.length && replaces(action, waiting.at(-1))) waiting.pop();
    waiting.push(action);
    if (!busy) update();
  }

  async function update() {
    busy = element.ariaBusy = true;
    try {
      do {
        const actions = waiting.splice(0);
        const reply = await python.ask("explorers.act", { call: part.call, saved, actions });
        saved = reply.saved;
        bar.disabled = false;
        show(reply);
      } while (waiting.length);
    } catch (error) {
      picture.readout.textContent = error.message;
    }
    busy = element.ariaBusy = false;
  }

  function show(view) {
    if (view.board) board = decoded(view.board);
    // The readout keeps the most room that it has needed, so that nothing shakes under a finger.
    picture.show(board, decoded({ ...view.frame, lines: Math.max(view.frame.lines, lines) }));
    lines = picture.readout.offsetHeight / LINE_HEIGHT;
    // While more actions wait, the reader's hand is ahead of these positions.
    for (const [name, one] of controls) one.show(view.positions[name], !waiting.length);
  }

  const described = Object.entries(part.controls);
  const controls = new Map(described.map(([name, one]) => [name, control(name, one, send)]));
  const buttons = row(
    ...Object.entries(part.buttons).map(([name, label]) => button(label, () => send({ button: name }))),
    ...described.filter(([, one]) => one.playable).map(([name]) => player(controls.get(name).input)),
  );
  const labels = [...controls.values()].map((one) => one.label);
  const bar = make("fieldset", { disabled: true, ariaLabel: part.frame.title }, ...labels, buttons);
  const card = make("div");
  element.dataset.name = part.call.name;
  element.replaceChildren(bar, card);
  const picture = new Picture(card, send);
  addEventListener("resize", () => (lines = 0));
  show(part);
  update();
}
