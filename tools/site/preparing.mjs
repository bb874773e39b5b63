// Calls one function of preparing.py in Pyodide, with a folder of ours as its working folder.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, work, task] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", work);
pyodide.FS.chdir("/work");
try {
  pyodide.runPython(readFileSync(new URL("preparing.py", import.meta.url), "utf8"));
  pyodide.globals.get(task)();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
