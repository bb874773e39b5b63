// A prebuilt JupyterLab extension needs only `init` and `get`, so this one has no build step.
(() => {
  const here = document.currentScript.src;
  const load = (file) => import(new URL(file, here));
  let shared; // JupyterLab's own packages, by name and then by version
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["linfit-course"] = {
    init: (scope) => void (shared = scope),
    async get() {
      const [notebook] = Object.values(shared["@jupyterlab/notebook"]);
      const { NotebookActions } = (await notebook.get())();
      const [notebooks, slides] = await Promise.all(["notebooks.js", "slides.js"].map(load));
      const plugins = [notebooks.default(NotebookActions), slides.default];
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
