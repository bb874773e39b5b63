// Starts a page's live parts, and tells the reader how that is going.
// It is not a module, so it still runs where modules are refused, as in a page opened from a disk.

(async () => {
  const script = document.currentScript;
  const parsed = new Promise((done) => {
    if (document.readyState !== "loading") done();
    document.addEventListener("readystatechange", done);
  });
  const words = make("span", { role: "status" });
  const meter = make("progress", { ariaLabel: tr("Python's download") });
  const close = make("button", { onclick: () => (bar.hidden = true) }, tr("Close"));
  const stop = make("button", {}, tr("Stop my code"));
  const bar = make("div", { className: "live-status" }, words, meter, close, stop);
  parsed.then(() => document.body.append(bar));

  const WORDS = {
    loading: tr("Loading Python for the sliders and exercises. You can read meanwhile."),
    starting: tr("Starting Python…"),
    ready: tr("Python is ready."),
    busy: tr("Your code is still running, and the rest of the page is waiting for it."),
    failed:
      location.protocol === "file:"
        ? tr(
            "Python could not be loaded, because this page was opened as a file. You can read it, " +
              "but the sliders and exercises need it to come from a web server.",
          )
        : tr(
            "Python could not be loaded, so the sliders and exercises do not work. You can still " +
              "read the lesson. Check your connection and reload the page, or try a newer browser.",
          ),
  };
  function show(state, share) {
    const shown = document.documentElement.dataset.python;
    if (shown === "failed") return;
    if (shown !== state) {
      document.documentElement.dataset.python = state;
      words.textContent = WORDS[state];
      bar.hidden = state === "ready";
      meter.hidden = state === "failed" || state === "busy";
      stop.hidden = state !== "busy";
      close.hidden = state !== "failed";
    }
    if (share === undefined) meter.removeAttribute("value");
    else meter.value = share;
  }

  show("loading", 0);
  try {
    const load = (name) => import(new URL(name, script.src));
    const { Python } = await load("python.js");
    const python = new Python(JSON.parse(script.dataset.files), show);
    stop.onclick = () => python.stop();
    const [{ bringToLife }] = await Promise.all([load("page.js"), parsed]);
    bringToLife(python);
  } catch (error) {
    console.error(error);
    show("failed");
  }
})();
