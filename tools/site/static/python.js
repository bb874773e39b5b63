// Python, in a web worker. Requests wait their turn here, so that those behind a stopped one survive.

const NOT_LOADED = "Python could not be loaded. Reload the page to try again.";
const STOPPED = "Your code was stopped. Look for a loop that never ends.";
const CRASHED = "Python stopped working, and is starting again. The code may have used too much memory.";

export class Python {
  #queue = []; // the first is being answered, once Python is ready
  #state;
  #worker;

  // `files` maps each file to download to its size. `report(state, share)` is told of progress.
  constructor(files, report) {
    Object.assign(this, { files, report });
    this.#start();
  }

  // Call a function of the package `live`. A `signal` can stop it, even in an endless loop.
  ask(request, values, signal) {
    if (this.#state === "failed") return Promise.reject(new Error(NOT_LOADED));
    return new Promise((resolve, reject) => {
      const job = { message: [request, JSON.stringify(values)], resolve, reject };
      signal?.addEventListener("abort", () => this.#abandon(job, STOPPED));
      if (this.#queue.push(job) === 1) this.#send();
    });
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
    if (this.#state === "ready" && this.#queue.length) this.#worker.postMessage(this.#queue[0].message);
  }

  #receive({ state, share, reply, crashed }) {
    if (state) return this.#enter(state, share);
    if (crashed) return this.#abandon(this.#queue[0], CRASHED);
    this.#queue.shift().resolve(JSON.parse(reply));
    this.#send();
  }

  // Running code can be stopped only by ending its worker, unless the server sends special headers.
  #abandon(job, reason) {
    const place = this.#queue.indexOf(job);
    if (place < 0) return;
    this.#queue.splice(place, 1);
    job.reject(new Error(reason));
    if (place === 0 && this.#state === "ready") this.#start();
  }
}
