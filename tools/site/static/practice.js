// Practice. The page keeps a seed and the reader's steps, and Python says where they lead.

import { Picture } from "./canvas.js";
import { button, decoded, make, row, verbatim, verdictLine } from "./elements.js";
import { keep, recall } from "./storage.js";

const newRound = (lessons) => ({
  lessons,
  seed: crypto.getRandomValues(new Uint32Array(1))[0],
  steps: [],
  typed: "",
});

export function practice(element, part, python) {
  const key = `practice ${part.lessons}`;
  let round = { ...newRound(part.lessons), ...recall(key) };
  const save = () => keep(key, round, element);

  function take(step) {
    round.steps.push(step);
    if (step.do === "next") round.typed = "";
    return update();
  }

  async function update() {
    save();
    const { lessons, seed, steps } = round;
    try {
      show(await python.ask("practice.question", { lessons, seed, steps }));
    } catch (error) {
      showVerdict({ message: error.message });
      if (!line.isConnected) element.replaceChildren(line);
    }
  }

  function option([letter, words]) {
    const one = button("", () => take({ do: "answer", text: (round.typed = letter) }));
    one.append(make("b", {}, `${letter}.`), ` ${words}`);
    return Object.assign(one, { value: letter });
  }

  function show(view) {
    if (!text.isConnected) element.replaceChildren(...menu, text, card, options, form, more, line, tally);
    text.replaceChildren(make("b", {}, `Lesson ${view.lesson}.`), ` ${view.text}`);
    card.hidden = !view.board;
    if (view.board) picture.show(decoded(view.board), decoded(view.frame));
    // The buttons stay while the question does, so that the keyboard keeps its place.
    if (options.dataset.shown !== `${view.options}`) options.replaceChildren(...view.options.map(option));
    options.dataset.shown = view.options;
    for (const one of options.children) one.ariaPressed = one.value === round.typed;
    form.hidden = view.options.length > 0;
    box.value = round.typed;
    prompt.textContent = `Give ${view.prompt}.`;
    showVerdict(view.feedback);
    tally.textContent = view.tally;
  }

  function lessonMenu() {
    const upTo = (last) => part.choices.filter((lesson) => lesson <= last);
    const names = part.choices.slice(1).map((last) => new Option(`${part.choices[0]} to ${last}`, last));
    const select = make("select", {}, ...names);
    select.value = round.lessons.at(-1) ?? part.choices.at(-1);
    select.onchange = () => {
      round = newRound(upTo(Number(select.value)));
      update();
    };
    return make("label", {}, "Mix lessons ", select);
  }

  const menu = part.choices.length ? [lessonMenu()] : [];
  const text = make("p", { className: "live-question", ariaLive: "polite" });
  const [card, prompt, tally] = [make("div"), make("span"), make("p")];
  const picture = new Picture(card, () => {});
  const options = make("div", { className: "live-choices" });
  const box = verbatim("input");
  box.oninput = () => {
    round.typed = box.value;
    save();
  };
  const field = make("label", { className: "live-stacked" }, prompt, box);
  const form = make("form", { className: "live-row" }, field, make("button", {}, "Check"));
  form.onsubmit = (event) => {
    event.preventDefault();
    take({ do: "answer", text: box.value });
  };
  const more = row(
    button("Show solution", () => take({ do: "solve" })),
    button("Next question", () => take({ do: "next" })),
  );
  const [line, showVerdict] = verdictLine();
  update();
}
