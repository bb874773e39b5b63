// Finds the parts that parts.py left in the page, and builds each.

import { answers } from "./answers.js";
import { exercise } from "./exercise.js";
import { explorer } from "./explorer.js";
import { plots } from "./plots.js";
import { practice } from "./practice.js";
import { progress } from "./progress.js";

const sketch = (element, still) => plots(element)([still]);
const BUILDERS = { answers, exercise, explorer, practice, progress, sketch };

export function bringToLife(python) {
  for (const element of document.querySelectorAll(".live")) {
    BUILDERS[element.dataset.kind](element, JSON.parse(element.dataset.part), python);
  }
}
