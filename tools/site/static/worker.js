// Downloads and starts Python, and then passes each request to the package `live`.

const LIVE = new URL("..", import.meta.url);
const fetchFromServer = fetch;

function fail(error) {
  console.error(error);
  postMessage({ state: "failed" });
}

// Start every download at once, and report the share that has arrived.
function download(sizes) {
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let [arrived, reported] = [0, 0];
  function count(chunk, stream) {
    arrived += chunk.length;
    if (arrived >= total) postMessage({ state: "starting" });
    else if (arrived - reported > total / 50) {
      reported = arrived;
      postMessage({ state: "loading", share: arrived / total });
    }
    stream.enqueue(chunk);
  }
  async function one(address) {
    const response = await fetchFromServer(address);
    if (!response.ok) throw new Error(`${response.status} for ${address}`);
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted).arrayBuffer();
  }
  const addresses = Object.keys(sizes).map((name) => new URL(name, LIVE).href);
  return new Map(addresses.map((address) => [address, one(address)]));
}

async function start(sizes) {
  const files = download(sizes);
  Promise.all(files.values()).catch(fail);
  const indexURL = new URL(".", [...files.keys()].find((name) => name.endsWith(".wasm"))).href;

  // Pyodide gets its own files from those downloads, whatever type the server has called them.
  const wasm = { headers: { "Content-Type": "application/wasm" } };
  self.fetch = async (address, options) =>
    files.has(`${address}`)
      ? new Response(await files.get(`${address}`), wasm)
      : fetchFromServer(address, options);
  // In a browser that is too old to compile it, Pyodide would only log a warning and wait.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const started = instantiate(...given);
    started.catch(fail);
    return started;
  };

  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, stdin: () => null });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [address, content] of files) {
    const isPackage = address.endsWith(".zip") && !address.endsWith("python_stdlib.zip");
    if (isPackage) pyodide.unpackArchive(await content, "zip", { extractDir });
  }
  files.clear();
  return pyodide.runPython("import linfit, live; live.respond");
}

onmessage = async ({ data: sizes }) => {
  try {
    const respond = await start(sizes);
    onmessage = ({ data }) => {
      try {
        postMessage({ reply: respond(...data) });
      } catch (error) {
        console.error(error);
        postMessage({ crashed: true });
      }
    };
    postMessage({ state: "ready" });
  } catch (error) {
    fail(error);
  }
};
