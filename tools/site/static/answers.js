// Saves all of the reader's answers to a file, and loads such a file beside those already here.

import { holds, withLoaded } from "./attempts.js";
import { button, row, sentences, verdictLine } from "./elements.js";
import { allRounds, takeIn } from "./rounds.js";
import { isKept, keep, namesOf, recall } from "./storage.js";

const FORMAT = "linfit answers";
const VERSION = 2; // Version 1 was only ever in a browser's storage.
const LARGEST = 5e6; // bytes, which is about all that a browser will store
const ABOUT = tr(
  "Your answers are kept in this browser, and it may delete them. Safari can do so after seven days " +
  "of use without a visit here. A file keeps the answers of all the lessons, and takes them to another device.",
);
const TOO_LARGE = tr("That file is over 5 MB, so it is not a file of answers. Choose linfit-answers.json.");
const NOT_OURS = tr("That is not a file of answers from this course, or it is damaged. Choose linfit-answers.json.");
const TOO_NEW = tr("That file is from a newer version of this site. Reload the page, and try again.");

// Each of these copies a value that has the right shape, and refuses any other.
function must(isRight, value) {
  if (!isRight) throw new TypeError("The value has the wrong shape.");
  return value;
}
const text = (value) => must(typeof value === "string", value);
const flag = (value) => must(typeof value === "boolean", value);
const count = (value) => must(Number.isSafeInteger(value) && value >= 0, value);
const maybe = (copy) => (value) => (value == null ? undefined : copy(value));
const list = (copy) => (value) => must(Array.isArray(value), value).map(copy);
const record = (fields) => (value) =>
  Object.fromEntries(Object.entries(fields).map(([name, copy]) => [name, copy(value[name])]));

const ATTEMPT = {
  letter: maybe(text),
  texts: maybe(list(text)),
  code: maybe(text),
  verdict: maybe(record({ outcome: text, status: text, message: text, output: maybe(text), error: maybe(text) })),
  edited: maybe(flag),
};
const step = (value) => record(value.do === "answer" ? { do: text, text } : { do: text })(value);
const contentsOf = record({
  exercises: list(record({ name: text, ...ATTEMPT, solved: maybe(flag), aside: maybe(list(record(ATTEMPT))) })),
  rounds: list(
    record({
      kinds: list(text),
      mixed: flag,
      seed: count,
      steps: list(step),
      typed: text,
      code: maybe(text),
      seen: maybe(record({ steps: count, text, right: count, tried: count })),
      chosen: maybe(list(text)),
      closed: maybe(flag),
      format1: maybe(flag),
    }),
  ),
});

function save() {
  const exercises = namesOf("exercise").map((key) => ({ ...recall(key), name: key.replace("exercise ", "") }));
  const contents = { format: FORMAT, version: VERSION, ...contentsOf({ exercises, rounds: allRounds() }) };
  const file = new Blob([JSON.stringify(contents)], { type: "application/json" });
  make("a", { href: URL.createObjectURL(file), download: "linfit-answers.json" }).click();
  return { message: tr("Look for linfit-answers.json among your downloads.") };
}

// The whole file is read and checked before anything is changed.
async function load(file) {
  const refusal = (message) => ({ outcome: "WRONG", status: tr("Nothing was loaded"), message });
  if (file.size > LARGEST) return refusal(TOO_LARGE);
  let contents;
  try {
    const parsed = JSON.parse(await file.text());
    if (parsed.format !== FORMAT) return refusal(NOT_OURS);
    if (parsed.version > VERSION) return refusal(TOO_NEW);
    contents = contentsOf(parsed);
  } catch {
    return refusal(NOT_OURS);
  }
  const keys = contents.rounds.map(takeIn);
  let different = 0;
  for (const loaded of contents.exercises) {
    const key = `exercise ${loaded.name}`;
    keep(key, withLoaded(recall(key), loaded));
    keys.push(key);
    different += !holds(recall(key), loaded);
  }
  const said = [
    tr("Exercises in the file: {count}.", { count: contents.exercises.length }),
    different && tr("Exercises with a different answer here: {count}. Each keeps it, and has the file's under “Your other answers”.", { count: different }),
    !keys.every(isKept) && tr("This browser does not keep them, so load the file again on each page."),
  ];
  return { outcome: "RIGHT", status: tr("Loaded"), message: sentences(...said) };
}

export function answers(element) {
  const [line, show] = verdictLine();
  const chooser = make("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    show(await load(chooser.files[0]));
    chooser.value = ""; // so that the same file can be chosen again
  };
  const buttons = row(
    button(tr("Save my answers to a file"), () => show(save())),
    button(tr("Load answers from a file"), () => chooser.click()),
  );
  element.replaceChildren(make("p", {}, ABOUT), buttons, chooser, line);
}
