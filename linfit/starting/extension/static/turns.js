// Send each cell to the kernel only once the cell before it has finished.
//
// JupyterLab sends all of Run All at once, and after an error the kernel cancels only what has
// reached it by then. So after a quick error, such as an open bracket, the last cells still run,
// on old values. No signal, setting or tag can hold a request back. So for each cell the method
// that sends is replaced for one request, and is then put back.

const GO_ON = Promise.resolve(true);
const NOTHING = { code: "", silent: true }; // JupyterLab shows it is busy until each has a reply.

const queues = new WeakMap(); // for each kernel, a promise of whether the next cell is to run

// Returns the function that sends the cell's request, with changes.
function holdBack(kernel, cell) {
  const send = (...parts) => Object.getPrototypeOf(kernel)._sendMessage.apply(kernel, parts);
  let held;
  kernel._sendMessage = (message, ...more) => {
    if (message.metadata?.cellId !== cell.id) return send(message, ...more);
    held = message;
    delete kernel._sendMessage;
  };
  return (changes) => held && send({ ...held, content: { ...held.content, ...changes } });
}

async function run(send, outputArea, turn) {
  await null; // By now JupyterLab has made its request.
  const { future } = outputArea;
  const isWanted = (await turn) && !future.isDisposed;
  try {
    send(isWanted ? { stop_on_error: false } : NOTHING);
    const { content } = await future.done;
    return isWanted ? content : Object.assign(content, { status: "aborted", execution_count: null });
  } catch {
    future.dispose();
    return {}; // The kernel or the view has gone, or the cell is queued again.
  }
}

// Call this just before JupyterLab sends the cell. It promises the content of the kernel's reply.
export function runInTurn(kernel, { model: cell, outputArea }, errorStops) {
  const turn = queues.get(kernel) ?? GO_ON;
  const reply = run(holdBack(kernel, cell), outputArea, turn);
  const letsNextRun = ({ status }) => {
    const stops = status === "error" && errorStops;
    if (stops) queues.delete(kernel); // What is asked from now on does run.
    return !stops;
  };
  queues.set(kernel, turn.then((goOn) => goOn && reply.then(letsNextRun)));
  return reply;
}
