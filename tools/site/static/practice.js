// Practice. The page keeps the reader's rounds (see rounds.js), and Python says where they lead.

import { answerBox, button, leadIn, row, setValue, verdictLine } from "./elements.js";
import { plots } from "./plots.js";
import { allRounds, nameOf } from "./rounds.js";
import { keep, warn, watch } from "./storage.js";
import { working } from "./working.js";

const overlap = (some, others) => some.some((kind) => others.includes(kind));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const questionsDone = ({ steps }) => steps.filter((step) => step.do === "next").length;
const isUnscored = ({ seen, shared, twice }) => !seen || (shared && !twice);
const hasBegun = ({ steps, typed, code }) => Boolean(typed || code) || (steps.at(-1)?.do ?? "next") !== "next";

// `lessons` has each lesson's number and kinds of question, and whether it is in at the start.
export function practice(element, { lessons, mixed }, python) {
  const kindsOf = (some) => some.flatMap((lesson) => lesson.kinds);
  const ticked = ({ chosen }) => lessons.filter((one) => (chosen ? overlap(one.kinds, chosen) : one.usual));
  const rounds = () => allRounds().filter((one) => one.mixed === mixed && overlap(one.kinds, kindsOf(lessons)));
  let [asked, shown, data] = [null, null, ""];

  // The open round that was last used here, or else the one with the most steps, or else a new one.
  function current() {
    const open = rounds().filter((one) => !one.closed);
    open.sort((a, b) => (b.used ?? 0) - (a.used ?? 0) || b.steps.length - a.steps.length);
    return open[0] ?? begin();
  }

  function begin(chosen, used) {
    const some = ticked({ chosen });
    if (!some.length) return begin(undefined, used); // The chosen lessons have left the course.
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const round = { kinds: kindsOf(some), mixed, seed, steps: [], typed: "", chosen, used };
    keep(nameOf(round), round);
    return round;
  }

  const change = (round, changes) => keep(nameOf(round), { ...changes, used: Date.now() });
  const isAsChosen = (round) => `${round.kinds}` === `${kindsOf(ticked(round))}`;

  function replace(round) {
    begin(round.chosen, Date.now());
    keep(nameOf(round), { closed: true });
  }

  function take(step, changes) {
    const round = current();
    // A step belongs to the question in sight, and another tab may have gone on from that.
    if (nameOf(round) !== nameOf(shown) || questionsDone(round) !== questionsDone(shown)) return;
    if (step.do === "next" && !isAsChosen(round)) replace(round);
    else change(round, { steps: [...round.steps, step], ...changes });
  }

  async function update() {
    const round = current();
    const request = JSON.stringify([nameOf(round), round.steps, rounds().filter(isUnscored).map(nameOf)]);
    showStored(round);
    if (request === asked) return;
    asked = request;
    try {
      const view = await replay(round);
      if (request !== asked) return;
      // Two tabs with different versions of the course must not keep replacing each other's rounds.
      if (!view) return shown && !document.hasFocus() ? (asked = null) : replace(round);
      shown = round;
      show(view);
      // A round from a file may never have been scored.
      for (const other of rounds().filter(isUnscored)) await replay(other);
    } catch (error) {
      asked = null;
      showVerdict({ message: error.message });
      if (!line.isConnected) element.replaceChildren(line);
    }
  }

  // Gives nothing if the course's questions have changed. The round's score then stays as it was.
  async function replay(round) {
    const { kinds, seed, steps, typed, seen } = round;
    const format1 = round.format1 ?? (!seen && Boolean(steps.length || typed));
    const view = await python.ask("practice.question", { kinds, seed, steps, in_format_1: format1 });
    if (!view || (seen?.steps === steps.length && seen.text !== view.english)) return null;
    const now = { steps: steps.length, text: view.english, ...view.scores.at(-1) };
    keep(nameOf(round), { format1, seen: now, twice: view.scores[round.shared ?? 0] });
    return view.text ? view : null; // A kind that is kept only for its score has no words.
  }

  function option([letter, words]) {
    const one = button("", () => take({ do: "answer", text: letter }, { typed: letter }));
    one.append(make("b", {}, `${letter}.`), ` ${words}`);
    return Object.assign(one, { value: letter });
  }

  function show(view) {
    if (!text.isConnected) element.replaceChildren(menu, text, card, editor.element, options, form, more, line, tally);
    text.replaceChildren(...leadIn(tr("Lesson {lesson}.", view)), view.text);
    data = view.data;
    draw(view.pictures);
    // The buttons stay while the question does, so that the keyboard keeps its place.
    if (options.dataset.shown !== `${view.options}`) options.replaceChildren(...view.options.map(option));
    options.dataset.shown = view.options;
    form.hidden = view.options.length > 0;
    showVerdict(view.feedback);
    showStored(current());
  }

  function showStored(round) {
    for (const one of options.children) one.ariaPressed = one.value === round.typed;
    setValue(box, round.typed);
    editor.show(data, round.code);
    lessons.forEach((lesson, k) => (ticks[k].checked = ticked(round).includes(lesson)));
    const total = (count) => sum(rounds().map(({ seen, twice }) => (seen?.[count] ?? 0) - (twice?.[count] ?? 0)));
    const [right, tried] = [total("right"), total("tried")];
    tally.textContent = tried ? tr("Right at the first try: {right} of {tried}.", { right, tried }) : "";
    warn(element, nameOf(round));
  }

  // A question that the reader has begun stays, and the choice holds from the next one.
  function choose() {
    const chosen = kindsOf(lessons.filter((_, k) => ticks[k].checked));
    if (!chosen.length) return showStored(current());
    change(current(), { chosen });
    if (!hasBegun(current())) replace(current());
  }

  const ticks = lessons.map(() => make("input", { type: "checkbox", onchange: choose }));
  const labels = lessons.map((lesson, k) => make("label", {}, ticks[k], ` ${lesson.number}`));
  const legend = make("legend", {}, tr("Lessons to mix"));
  const menu = make("fieldset", { className: "live-lessons", hidden: !mixed }, legend, ...labels);
  const text = make("p", { className: "live-question", ariaLive: "polite" });
  const [card, tally] = [make("div"), make("p")];
  const editor = working(element, python, (code) => change(current(), { code }));
  const prompt = make("span", {}, tr("Give a number (3 significant figures) or a calculation."));
  const draw = plots(card);
  const options = make("div", { className: "live-choices" });
  const box = answerBox({ oninput: () => change(current(), { typed: box.value }) });
  const field = make("label", { className: "live-stacked" }, prompt, box);
  const form = make("form", { className: "live-row" }, field, make("button", {}, tr("Check")));
  form.onsubmit = (event) => {
    event.preventDefault();
    take({ do: "answer", text: box.value });
  };
  const more = row(
    button(tr("Show solution"), () => take({ do: "solve" })),
    button(tr("Next question"), () => take({ do: "next" }, { typed: "", code: undefined })),
  );
  const [line, showVerdict] = verdictLine();
  addEventListener("focus", update);
  watch(update);
}
