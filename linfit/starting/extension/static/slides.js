// Keys and clicks during a jupyterlab-deck show. Its own keys lose to JupyterLab's, which fold
// and unfold headings, and it steps by cell and not by slide.

const STEPS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
const STARTS = ["slide", "subslide", "fragment"];

const STYLE = `
  /* A click on these hides a cell for good, and with the prompts gone they lie over its content. */
  .jp-Deck :is(.jp-Collapser, .jp-OutputArea-promptOverlay, .jp-collapseHeadingButton),
  /* The blank space below a notebook would let a slide scroll out of sight. */
  .jp-Deck .jp-WindowedPanel-outer::after {
    display: none !important;
  }`;

function step(notebook, direction) {
  const kinds = notebook.widgets.map((cell) => cell.model.getMetadata("slideshow")?.slide_type);
  const starts = [...kinds.keys()].filter(
    (index) => STARTS.includes(kinds[index]) || (index === 0 && !kinds[0]),
  );
  const current = starts.findLastIndex((index) => index <= notebook.activeCellIndex);
  const next = starts[current + direction];
  if (next === undefined) return;
  notebook.deselectAll();
  notebook.activeCellIndex = next;
  notebook.activeCell.node.focus({ preventScroll: true });
  notebook.outerNode.scrollTop = 0;
}

// A button that the mouse has clicked keeps the focus, but the next Space is meant for the show.
let focusedByMouse = false;

function belongsToControl({ target, key, defaultPrevented }) {
  if (defaultPrevented) return true; // A slider or a picture has already used it.
  if (target.matches("button, summary, [type=checkbox]")) return key === " " && !focusedByMouse;
  return target.matches("input, select, textarea");
}

function isStepKey({ key, target, altKey, ctrlKey, metaKey }) {
  const onTheShow = target === document.body || target.closest(".jp-Deck, .jp-Deck-Remote");
  return key in STEPS && !(altKey || ctrlKey || metaKey) && onTheShow && !target.isContentEditable;
}

function hideFromShortcuts({ target }) {
  if (target.dataset.lmSuppressShortcuts !== undefined) return;
  target.dataset.lmSuppressShortcuts = "true";
  setTimeout(() => delete target.dataset.lmSuppressShortcuts);
}

export default {
  id: "linfit-course:slides",
  autoStart: true,
  activate(app) {
    document.head.appendChild(document.createElement("style")).textContent = STYLE;
    const first = { capture: true };
    addEventListener("pointerdown", () => (focusedByMouse = true), first);
    addEventListener("keyup", ({ key }) => (focusedByMouse &&= key !== "Tab"), first);

    // A key is hidden from Jupyter's shortcuts first, offered to a control next, and ours last.
    const isForTheShow = (event) =>
      app.shell.currentWidget?.node.matches(".jp-Deck.jp-NotebookPanel") && isStepKey(event);
    const take = (event) => {
      event.preventDefault();
      event.stopPropagation();
      const backwards = event.key === " " && event.shiftKey;
      step(app.shell.currentWidget.content, backwards ? -1 : STEPS[event.key]);
    };
    // A clicker's keys are offered to no control, so it works just after a slider has been moved.
    const claim = (event) => (event.key.startsWith("Page") ? take : hideFromShortcuts)(event);
    addEventListener("keydown", (event) => isForTheShow(event) && claim(event), first);
    addEventListener("keydown", (event) => {
      if (isForTheShow(event) && !belongsToControl(event)) take(event);
    });
  },
};
