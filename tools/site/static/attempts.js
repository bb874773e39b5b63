// What is stored for an exercise, under "exercise NAME". Any field may be missing.
//
//   letter, texts, code   the answer: the option chosen, the boxes and the editor
//   verdict, edited       the latest verdict, and whether the answer has changed since
//   solved                whether any verdict has been "Correct"
//   aside                 other attempts, each an answer with its verdict, to be brought back

import { recall } from "./storage.js";

const hasText = (field) => [field ?? []].flat().some((text) => text.trim());
const fieldsOf = ({ letter, texts, code }) => [letter, texts, code];

export const attemptOf = ({ letter, texts, code, verdict, edited }) => ({ letter, texts, code, verdict, edited });
export const written = (attempt) => fieldsOf(attempt).filter(hasText).flat().join("\n");

// Does one attempt hold all that is written in another?
export function holds(one, other) {
  const own = fieldsOf(one).map((field) => JSON.stringify(field));
  return fieldsOf(other).every((field, k) => !hasText(field) || own[k] === JSON.stringify(field));
}

// A record's list of other attempts, with any of these that it lacks.
export function setAside(record, ...attempts) {
  const aside = [...(record.aside ?? [])];
  for (const attempt of attempts) {
    if (written(attempt) && !aside.some((kept) => holds(kept, attempt))) aside.push(attemptOf(attempt));
  }
  return aside;
}

// The code that later editors build on: that in the editor if it has been run as it stands, and
// otherwise the latest that was correct. Only a verdict on code has an output.
function codeInUse(record) {
  const right = (record.aside ?? []).filter(({ verdict }) => verdict?.outcome === "RIGHT");
  return [...right, record].findLast(({ verdict, edited }) => verdict?.output !== undefined && !edited)?.code ?? "";
}

// That code for each exercise above a part of the page, by name.
export function codeAbove(part) {
  const parts = [...document.querySelectorAll(".live")];
  const above = parts.slice(0, parts.indexOf(part)).filter(({ dataset }) => dataset.kind === "exercise");
  return Object.fromEntries(above.map(({ dataset: { name } }) => [name, codeInUse(recall(`exercise ${name}`))]));
}

// The changes that take in a record from a file. An answer that is already here stays in front.
export function withLoaded(here, loaded) {
  const front = written(here) ? here : loaded;
  const others = [loaded, ...(loaded.aside ?? [])].filter((attempt) => !holds(front, attempt));
  const solved = Boolean(here.solved || loaded.solved);
  return { ...attemptOf(front), solved, aside: setAside(here, ...others) };
}
