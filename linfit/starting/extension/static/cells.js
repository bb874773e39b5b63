// Which notebooks are the course's, and the notes that we leave among their outputs.

import translations from "./translations.js";

// In the notebook's own language.
export function notes(model) {
  const label = model.getMetadata("linfit") ?? model.getMetadata("linfit_homework");
  const tr = (message) => translations[label?.language]?.[message] ?? message;
  return {
    picture: tr("[A still picture, as you left it. To use it, open the Run menu and choose Run All Cells.]"),
    control: tr("This cell makes a live control. To use it, open the Run menu and choose Run All Cells."),
    progress: tr("Your progress appears here. To use it, open the Run menu and choose Run All Cells."),
    notReady: tr(
      "This cell needs {name} from a cell above, which has not been run since Python started. Open the Run menu and choose Run All Cells.",
    ),
    skipped: tr("This cell was not run, because a cell above stopped with an error."),
    unfinished: tr("Python stopped before this cell had finished."),
    earlier: tr("This is what the cell showed before:"),
    changed: tr("Not saved: the file was changed elsewhere. To keep your work in this tab too, choose File → Save Notebook As."),
    unsaved: tr("Not saved. Check that JupyterLab is still running, and then choose File → Save Notebook."),
  };
}

export const codeCells = (model) => [...model.cells].filter((cell) => cell.type === "code");

const isPaper = (model) => Boolean(model.getMetadata("linfit_homework"));

// A lesson, a homework paper, or a teacher's own notebook with exercises.
export function isCoursework(model) {
  const hasExercises = (cell) => /^from linfit\.exercises /m.test(cell.sharedModel.source);
  return Boolean(model.getMetadata("linfit")?.lesson) || isPaper(model) || codeCells(model).some(hasExercises);
}

export const isExercise = (cell) =>
  cell.getMetadata("tags")?.includes("exercise") || /^check\(/m.test(cell.sharedModel.source);

// Run All passes over an error in an exercise or an answer. After any other, even in the working
// beside an answer, the cells below would run on old values. Earlier papers tag every cell to go on.
export function errorStops(model, cell) {
  const working = /^(?!record\b|[\s#)]|$)/m; // a statement that is not a call of record
  if (isPaper(model)) return working.test(cell.sharedModel.source);
  return !isExercise(cell) && !cell.getMetadata("tags")?.includes("raises-exception");
}

// For a change that is ours and not the learner's: it leads to no save, and no question on closing.
export function quietly(model, change) {
  const { dirty } = model;
  change();
  model.dirty = dirty;
}

export function note(text) {
  const box = Object.assign(document.createElement("div"), { textContent: text });
  box.setAttribute("style", "border-left:5px solid #888888;padding:4px 10px");
  const data = { "text/plain": text, "text/html": box.outerHTML };
  return { output_type: "display_data", data, metadata: { linfit: { note: true } } };
}

export const isNote = (output) => output.metadata?.linfit?.note;
