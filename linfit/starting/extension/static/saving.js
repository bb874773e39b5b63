// A lesson or a paper is saved whenever the learner pauses: only by a tab in which they work, and
// only if the file is still the one that this tab read.

import { notes } from "./cells.js";

const PAUSE = 1000; // milliseconds
const NOTICE = `position: absolute; inset: auto 0 0; z-index: 100; padding: 8px 16px;
  background: #ffe9d6; color: #222222; border-top: 3px solid #d55e00; pointer-events: none`;

const version = (file) => file.hash ?? file.last_modified;

export function saveByItself({ commands, serviceManager, shell }, context, views) {
  const { model, sessionContext: session } = context;
  let inUse = false; // The learner has done something in this tab since it opened the file.
  let asked = false; // They have chosen a command that saves this notebook.
  let failed = false; // The last save could not write.
  let edited, timer;

  // A dialog would take the learner's keys, and JupyterLab needs its server to show a notification.
  const notice = Object.assign(document.createElement("div"), { role: "alert", style: NOTICE });
  function tell(message) {
    if (notice.textContent !== message) notice.textContent = message;
    const own = [shell.currentWidget, ...views].find((view) => view?.context === context);
    if (notice.parentNode !== own?.node) own?.node.append(notice);
    throw Object.assign(new Error(message), { name: "ModalCancelError" }); // JupyterLab adds nothing.
  }

  async function checkTheFile() {
    const file = await serviceManager.contents.get(context.path, { content: false, hash: true }).catch(() => {});
    if (!file || failed) tell(notes(model).unsaved);
    if (version(file) !== version(context.contentsModel)) tell(notes(model).changed);
  }

  const save = context.save.bind(context);
  async function saveSafely() {
    if (!asked && !inUse) return;
    if (!asked) await checkTheFile();
    asked = edited = false;
    await save();
    if (edited) model.dirty = true; // JupyterLab 4.2 counts an edit made during a save as saved.
  }
  // No signal can hold back a save. JupyterLab's own autosave would open "File Changed" under the
  // learner's fingers, where a space means Overwrite, and two saves at once would each take the
  // other for another program. So this method is replaced, until the notebook is closed.
  let last = Promise.resolve();
  context.save = () => (last = last.then(saveSafely, saveSafely));

  function saveSoon() {
    inUse = true;
    clearTimeout(timer);
    const isDue = () => model.dirty && context.contentsModel.writable;
    timer = setTimeout(() => isDue() && context.save().catch(() => {}), PAUSE); // It shows the cause.
  }

  function onCommand(_, { id, result }) {
    if (!id.startsWith("docmanager:save") || shell.currentWidget?.context !== context) return;
    asked = true;
    result.catch(() => {}).then(() => (asked = false));
  }

  // The kernel has finished what this tab asked of it. Tabs share a kernel, and see all its messages.
  session.iopubMessage.connect((_, { content, parent_header: request }) => {
    if (content.execution_state !== "idle" || request.session !== session.session?.kernel?.clientId) return;
    const redrawn = inUse && request.msg_type === "comm_msg";
    if (redrawn) model.dirty = edited = true; // To JupyterLab a widget's new picture is no change.
    if (redrawn || request.msg_type === "execute_request") saveSoon();
  });
  model.contentChanged.connect(() => (edited = true));
  context.saveState.connect((_, state) => {
    if (state !== "started") failed = state === "failed";
    if (state === "completed") notice.remove();
  });
  context.fileChanged.connect(() => notice.remove()); // It has been read again.
  commands.commandExecuted.connect(onCommand);
  const open = new AbortController();
  for (const type of ["keyup", "pointerup", "input"]) {
    addEventListener(type, saveSoon, { capture: true, signal: open.signal });
  }
  context.disposed.connect(() => {
    delete context.save;
    commands.commandExecuted.disconnect(onCommand);
    open.abort();
    clearTimeout(timer);
  });
}
