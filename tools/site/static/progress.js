// The table of what has been solved in this browser.

import { recall } from "./storage.js";

export async function progress(element, { lessons }, python) {
  const names = lessons.flatMap((lesson) => Object.keys(lesson.numbers));
  const solved = names.filter((name) => recall(`exercise ${name}`).solved);
  try {
    // This HTML holds only the course's own words, and none of the reader's.
    element.innerHTML = await python.ask("practice.progress", { lessons, solved });
  } catch (error) {
    element.textContent = error.message;
  }
}
