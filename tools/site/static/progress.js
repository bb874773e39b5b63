// The table of what has been solved in this browser.

import { written } from "./attempts.js";
import { namesOf, recall, watch } from "./storage.js";

function retiredAnswers(keys) {
  const listed = keys.flatMap((key) => {
    const attempts = [recall(key), ...(recall(key).aside ?? [])].map(written).filter(Boolean);
    return attempts.flatMap((text) => [make("p", {}, key), make("pre", {}, text)]);
  });
  const summary = make("summary", {}, tr("Your answers to exercises that are no longer in the course"));
  return listed.length ? [make("details", {}, summary, ...listed)] : [];
}

export function progress(element, { lessons, names }, python) {
  const keys = names.map((name) => `exercise ${name}`);
  let shown = null;
  watch(async () => {
    const solved = names.filter((name) => recall(`exercise ${name}`).solved);
    const retired = namesOf("exercise").filter((key) => !keys.includes(key));
    if (shown === `${solved} ${retired}`) return;
    shown = `${solved} ${retired}`;
    try {
      // This HTML holds only the course's own words, and none of the reader's.
      element.innerHTML = await python.ask("practice.progress", { lessons, solved });
      element.append(...retiredAnswers(retired));
    } catch (error) {
      element.textContent = error.message;
    }
  });
}
