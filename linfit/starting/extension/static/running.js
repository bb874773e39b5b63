// Running the cells of a lesson or a paper, so that a run which fails takes nothing away.
//
// JupyterLab clears every cell as soon as it is queued, and an error cancels the rest of the queue.
// Here a cell that could not do its work gets its earlier outputs back.

import { codeCells, isNote, note, notes } from "./cells.js";

const RECORDED_ANSWER = "application/vnd.linfit.answer+json"; // see linfit/homework/recording.py

const questionOf = (output) => output.data?.[RECORDED_ANSWER]?.question;

export class Runs {
  waiting = new Map(); // what each queued or running cell showed before
  #run = new WeakSet(); // the cells that this page has seen run in this kernel

  // `lasting` gives a cell's outputs as they can be kept without a kernel.
  constructor(model, lasting) {
    Object.assign(this, { model, lasting });
  }

  forget() {
    this.#run = new WeakSet();
  }

  // Call this just before JupyterLab clears the cell, with a promise of the kernel's reply.
  async follow(cell, running) {
    const outputs = this.lasting(cell).filter((output) => !isNote(output));
    const before = { outputs, trusted: cell.trusted, ...this.waiting.get(cell) };
    this.waiting.set(cell, before);
    const reply = await running;
    if (this.waiting.get(cell) !== before) return;
    this.waiting.delete(cell);
    if (cell.isDisposed) return;
    if (reply.status === "ok") this.#run.add(cell);
    else this.#recover(cell, reply, before);
  }

  #recover(cell, reply, before) {
    const words = notes(this.model);
    const show = (outputs, kept) => {
      // Outputs that came in a file from someone else do not become trusted by being kept.
      if (kept.length) cell.trusted = before.trusted;
      cell.outputs.fromJSON(kept.length ? [...outputs, note(words.earlier), ...kept] : outputs);
    };
    if (reply.status !== "error") {
      const why = note(reply.status ? words.skipped : words.unfinished);
      return before.outputs.length && show([why], before.outputs);
    }
    const missing = this.#missingFromAbove(cell, reply);
    if (missing) return show([note(words.notReady.replace("{name}", missing))], before.outputs);
    this.#run.add(cell);
    const now = cell.outputs.toJSON();
    const answered = [undefined, ...now.map(questionOf)];
    const records = before.outputs.filter((output) => !answered.includes(questionOf(output)));
    if (records.length) show(now, records);
  }

  // The name that Python did not know, if it stands in an earlier cell that has yet to be run.
  #missingFromAbove(cell, { ename, evalue }) {
    const name = ename === "NameError" && evalue.match(/'(\w+)'/)?.[1];
    const cells = codeCells(this.model);
    const supplies = (above) => !this.#run.has(above) && above.sharedModel.source.split(/\W+/).includes(name);
    return name && cells.slice(0, cells.indexOf(cell)).some(supplies) && name;
  }
}
