// What is stored for a round of practice, under "round SEED". Python says where its steps lead.
//
//   kinds, mixed   the names of its kinds of question, and whether it is the review's mixture
//   seed, steps    with the kinds, all that is needed to ask the same questions again
//   typed, code    what is in the box, and in the editor for working
//   seen           the question in English, and the score, after so many steps, as Python last gave them
//   chosen         the kinds that the reader has chosen to mix, if they have
//   format1        whether it was answered in format 1, which is so if it was begun without `seen`
//   closed, used   whether another round has followed it, and when it was last used here
//
// Two browsers can take one round in different ways. The second way to arrive is then kept too,
// under "round SEED FORK", with these fields, which do not go into a file:
//
//   fork, shared   its number, and how many of its first steps an earlier record has too
//   twice          the score of those steps, which must count only once
//
// No lesson's number is stored, so lessons can be renumbered.

import { FORMAT_1_KINDS, FORMAT_1_MIXED } from "./format1.js";
import { forget, isKept, keep, namesOf, recall } from "./storage.js";

export const nameOf = ({ seed, fork }) => (fork ? `round ${seed} ${fork}` : `round ${seed}`);
export const allRounds = () => namesOf("round").map(recall);

function stepsInCommon(one, other) {
  const differs = one.steps.findIndex((step, k) => step.do !== other.steps[k]?.do || step.text !== other.steps[k].text);
  return differs < 0 ? one.steps.length : differs;
}

// Has a round all the steps of another, and has it that one's draft, or gone on from it?
function covers(one, other) {
  const isSent = (text) => one.steps.some((step) => step.text === text);
  const hasDraft = (!other.code || other.code === one.code) && (!other.typed || other.typed === one.typed || isSent(other.typed));
  return stepsInCommon(one, other) === other.steps.length && hasDraft;
}

// Take in a round from elsewhere, and give the name of the record that holds it.
export function takeIn(round) {
  const here = allRounds().filter(({ seed }) => seed === round.seed);
  const [ahead, behind] = [here.find((one) => covers(one, round)), here.find((one) => covers(round, one))];
  if (ahead) return nameOf(ahead);
  const shared = Math.max(0, ...here.map((one) => stepsInCommon(one, round)));
  const record = behind ? { ...behind, ...round } : { ...round, fork: here.length, shared };
  keep(nameOf(record), record);
  return nameOf(record);
}

// Format 1 kept one round for each page, under "practice NUMBER", or "practice " for the review.
for (const name of namesOf("practice")) {
  const { lessons, seed, steps, typed } = recall(name);
  if (!steps) continue;
  const kindsOf = (numbers) => numbers.flatMap((number) => FORMAT_1_KINDS[number]);
  const mixed = name === "practice ";
  const kinds = kindsOf(lessons.length ? lessons : FORMAT_1_MIXED);
  const chosen = mixed && lessons.length ? kinds : undefined;
  const taken = takeIn({ kinds, mixed, seed, steps, typed, chosen, used: steps.length || typed ? Date.now() : undefined });
  if (isKept(taken)) forget(name);
}
