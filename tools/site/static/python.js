// Python, in a web worker. Requests wait their turn here, so that those behind a stopped one survive.

const NOT_LOADED = tr("Python could not be loaded. Reload the page to try again.");
const STOPPED = tr("Your code was stopped. Look for a loop that never ends, here or in the exercises above.");
const CRASHED = tr("Python stopped working, and is starting again. The code may have used too much memory.");
const PATIENCE = 3000; // milliseconds, before the reader is offered a way to stop their code

export class Python {
  #queue = []; // the first is being answered, once Python is ready
  #state;
  #worker;
  #timer;

  // `files` maps each file to download to its size. `report(state, share)` is told of progress.
  constructor(files, report) {
    Object.assign(this, { files, report });
    this.#start();
  }

  // Call a function of the package `live`.
  ask(request, values) {
    if (this.#state === "failed") return Promise.reject(new Error(NOT_LOADED));
    return new Promise((resolve, reject) => {
      if (this.#queue.push({ request, values, resolve, reject }) === 1) this.#send();
    });
  }

  // Running code can be stopped only by ending its worker, unless the server sends special headers.
  stop(reason = STOPPED) {
    this.#queue.shift().reject(new Error(reason));
    this.#start();
  }

  #start() {
    this.#worker?.terminate();
    this.#enter("loading", 0);
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = () => this.#state !== "ready" && this.#enter("failed");
    worker.postMessage(this.files);
    this.#worker = worker;
  }

  #enter(state, share) {
    if (this.#state === "failed") return;
    this.#state = state;
    this.report(state, share);
    if (state === "failed") this.#queue.splice(0).forEach((job) => job.reject(new Error(NOT_LOADED)));
    this.#send();
  }

  #send() {
    clearTimeout(this.#timer);
    const [job] = this.#queue;
    if (this.#state !== "ready" || !job) return;
    this.#worker.postMessage([job.request, JSON.stringify(job.values)]);
    if ("code" in job.values) this.#timer = setTimeout(() => this.report("busy"), PATIENCE);
  }

  #receive({ state, share, reply, crashed }) {
    if (state) return this.#enter(state, share);
    if (crashed) return this.stop(CRASHED);
    this.#queue.shift().resolve(JSON.parse(reply));
    this.#enter("ready");
  }
}
