// Finds the parts that parts.py left in the page, and builds each.

import { exercise } from "./exercise.js";
import { explorer } from "./explorer.js";
import { practice } from "./practice.js";
import { progress } from "./progress.js";

const BUILDERS = { exercise, explorer, practice, progress };

export function bringToLife(python) {
  for (const element of document.querySelectorAll(".live")) {
    BUILDERS[element.dataset.kind](element, JSON.parse(element.dataset.part), python);
  }
}
