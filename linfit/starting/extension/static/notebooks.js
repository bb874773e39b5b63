// What the course adds to an open lesson or paper. The lab report gains only two things: an error
// is sure to stop Run All, and Shut Down saves it. No other notebook is touched.
//
// A notebook can have several views, which share one context and its model. So all state belongs
// to the context, and a view is asked only for what is on its screen.

import { codeCells, errorStops, isCoursework, isExercise, note, notes, quietly } from "./cells.js";
import { Runs } from "./running.js";
import { saveByItself } from "./saving.js";
import { freeze, revive, stills } from "./stills.js";
import { runInTurn } from "./turns.js";

const KERNEL_GONE = ["restarting", "autorestarting", "dead"];

const views = new Set();
const adopted = new WeakMap(); // the Runs of each lesson or paper, by its context

const isOurs = (context) => adopted.has(context) || context.model.getMetadata("linfit");

// Copies of every age gain these as they are opened.
function prepare(model) {
  for (const cell of codeCells(model)) {
    // The scissors in the toolbar would take an answer away with one click.
    if (isExercise(cell)) cell.setMetadata("deletable", false);
    const isProgress = cell.sharedModel.source === "progress()"; // Its stored table is out of date.
    if (isProgress) cell.outputs.fromJSON([note(notes(model).progress)]);
  }
}

function adopt(app, context) {
  const { model, sessionContext: session } = context;
  const lasting = (cell) => stills(cell, [...views], notes(model));
  const runs = new Runs(model, lasting);
  quietly(model, () => prepare(model));
  saveByItself(app, context, views);

  // No signal lets us say what a file holds. It must not hold a live widget, nor the emptiness of
  // a cell that waits to be run. So this method is replaced, until the notebook is closed.
  const toJSON = model.toJSON.bind(model);
  model.toJSON = () => {
    const file = toJSON();
    [...model.cells].forEach((cell, index) => {
      if (cell.type === "code") file.cells[index].outputs = runs.waiting.get(cell)?.outputs ?? lasting(cell);
    });
    return file;
  };
  context.disposed.connect(() => delete model.toJSON);

  const kernelGone = () => {
    runs.forget();
    quietly(model, () => freeze(model, lasting));
  };
  const newKernel = () => {
    kernelGone();
    if (session.session?.kernel) revive(model, session.session.kernel);
  };
  session.statusChanged.connect((_, status) => KERNEL_GONE.includes(status) && kernelGone());
  session.kernelChanged.connect(newKernel);
  newKernel();
  return runs;
}

function consider(app, view) {
  const { context } = view;
  if (!adopted.has(context) && isCoursework(context.model)) adopted.set(context, adopt(app, context));
  if (adopted.has(context)) view.addClass("linfit-coursework"); // for slides.js
}

export default (NotebookActions) => ({
  id: "linfit-course:notebooks",
  autoStart: true,
  activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(view, context) {
        views.add(view);
        view.disposed.connect(() => views.delete(view));
        context.ready.then(() => consider(app, view));
      },
    });
    NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
      const view = notebook.parent;
      if (!views.has(view)) return;
      consider(app, view); // A teacher's new notebook has its exercises only once they are typed.
      const kernel = view.sessionContext.session?.kernel;
      if (!isOurs(view.context) || !kernel || !cell.model.sharedModel.source.trim()) return;
      const running = runInTurn(kernel, cell, errorStops(view.model, cell.model));
      adopted.get(view.context)?.follow(cell.model, running);
    });
    // Shut Down would lose what is unsaved. Save while it asks to confirm.
    app.commands.commandExecuted.connect((_, { id }) => {
      if (id !== "filemenu:shutdown") return;
      for (const context of new Set([...views].map((view) => view.context))) {
        if (isOurs(context) && context.model.dirty) context.save().catch(() => {}); // It shows the cause.
      }
    });
  },
});
