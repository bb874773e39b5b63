// A small editor for Python. It keeps the indentation, and the browser's own undo still works.

import { isComposing, setValue, verbatim } from "./elements.js";

const INDENT = "    ";

export function editor(label, { onEdit, onRun }) {
  const area = verbatim("textarea", { ariaLabel: label });
  const insert = (addition) => document.execCommand("insertText", false, addition);
  // Long lines wrap, so that a phone shows all of the code. The height then depends on the width.
  function fit() {
    const line = parseFloat(getComputedStyle(area).lineHeight);
    if (area.scrollHeight > area.clientHeight) {
      area.rows += Math.ceil((area.scrollHeight - area.clientHeight) / line);
    }
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(area);
  // Tab indents only once the reader is editing, so that it can also just pass through the page.
  let editing = false;
  area.onpointerdown = () => (editing = true);
  area.onblur = () => (editing = false);
  area.oninput = () => {
    editing = true;
    onEdit();
  };

  function indent() {
    const { value, selectionStart, selectionEnd } = area;
    if (selectionStart === selectionEnd) return insert(INDENT);
    area.selectionStart = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    insert(value.slice(area.selectionStart, selectionEnd).replace(/^(?=.)/gm, INDENT));
  }

  function newLine() {
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1);
    insert(`\n${line.match(/^\s*/)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
  }

  area.onkeydown = (event) => {
    if (isComposing(event)) return;
    const modified = event.shiftKey || event.ctrlKey || event.metaKey;
    if (event.key === "Escape") editing = false;
    else if (event.key === "Enter" && modified) run();
    else if (event.key === "Enter") newLine();
    else if (event.key === "Tab" && editing && !modified) indent();
    else return;
    event.preventDefault();
  };

  // A second press must not put an endless loop in the queue twice.
  let running = null;
  const run = () => (running ??= onRun().finally(() => (running = null)));

  function show(text) {
    setValue(area, text);
    area.rows = Math.max(area.rows, text.split("\n").length + 1);
    fit();
  }

  return { area, run, show };
}
