// Keys and clicks during a lesson's jupyterlab-deck show. Its own keys lose to JupyterLab's, which
// fold and unfold headings, and it steps by cell and not by slide.

const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, Enter: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const BLANKS = ["b", "B", "."]; // what clickers send to blank the screen
const STARTS = ["slide", "subslide", "fragment"];

const STYLE = `
  /* A click on these hides a cell for good, and with the prompts gone they lie over its content. */
  .linfit-coursework.jp-Deck :is(.jp-Collapser, .jp-OutputArea-promptOverlay, .jp-collapseHeadingButton),
  /* The blank space below a notebook would let a slide scroll out of sight. */
  .linfit-coursework.jp-Deck .jp-WindowedPanel-outer::after {
    display: none !important;
  }
  .linfit-blanked::after {
    content: "";
    position: fixed;
    inset: 0;
    z-index: 10000;
    background: black;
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
  notebook.mode = "command";
  notebook.activeCellIndex = next;
  notebook.activeCell.node.focus({ preventScroll: true });
  // A browser scrolls even a box with no scroll bar, to show what has the focus.
  for (let box = notebook.viewportNode; box; box = box.parentElement) box.scrollTo(0, 0);
}

// A button that the mouse has clicked keeps the focus, but the next Space is meant for the show.
let focusedByMouse = false;

function belongsToControl({ target, key, defaultPrevented }) {
  if (defaultPrevented) return true; // A slider or a picture has already used it.
  if (target.matches("a, button, summary, [type=checkbox]")) return [" ", "Enter"].includes(key) && !focusedByMouse;
  return takesText(target);
}

const takesText = (target) => target.isContentEditable || target.matches("input, select, textarea");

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

    const blank = (on) => document.body.classList.toggle("linfit-blanked", on);
    addEventListener("pointerdown", () => blank(false), first);

    const isInTheShow = ({ target, altKey, ctrlKey, metaKey }) =>
      app.shell.currentWidget?.node.matches(".linfit-coursework.jp-Deck") &&
      (target === document.body || target.closest(".jp-Deck, .jp-Deck-Remote")) &&
      !(altKey || ctrlKey || metaKey);
    const take = (event) => {
      event.preventDefault();
      event.stopPropagation();
      const backwards = event.key === " " && event.shiftKey;
      step(app.shell.currentWidget.content, backwards ? -1 : STEPS[event.key]);
    };
    // A key is hidden from Jupyter's shortcuts first, offered to a control next, and ours last.
    function claim(event) {
      const { key, target } = event;
      if (BLANKS.includes(key) && !takesText(target)) blank();
      else blank(false);
      // A clicker's keys are offered to no control, so it works whatever was clicked last.
      if (key.startsWith("Page")) take(event);
      // Outside an editor, most keys are commands that add, cut, open or change a cell.
      else if (key !== "Escape" && !target.isContentEditable) hideFromShortcuts(event);
    }
    addEventListener("keydown", (event) => isInTheShow(event) && claim(event), first);
    addEventListener("keydown", (event) => {
      if (isInTheShow(event) && event.key in STEPS && !belongsToControl(event)) take(event);
    });
  },
};
