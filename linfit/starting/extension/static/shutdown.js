// File → Shut Down closes the page without saving. Save first; if that fails, do not shut down.

async function saveChanges(app) {
  // Whoever has turned autosave off decides when their own files are saved.
  const autosave = app.commands.isToggled("docmanager:toggle-autosave");
  for (const { context } of app.shell.widgets("main")) {
    if (context?.model.dirty && (autosave || context.model.metadata?.linfit)) await context.save();
  }
}

export default {
  id: "linfit-course:save-before-shutdown",
  autoStart: true,
  activate(app) {
    // JupyterLab has no signal that can delay a command.
    const execute = app.commands.execute.bind(app.commands);
    app.commands.execute = (id, args) =>
      id === "filemenu:shutdown" ? saveChanges(app).then(() => execute(id, args)) : execute(id, args);
  },
};
