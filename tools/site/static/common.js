// What every page has, live or not. theme.py gives it the TRANSLATIONS of its own language.

function tr(message, fields = {}) {
  return (TRANSLATIONS[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

// A string always goes into the page as text, never as HTML.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Printed text. A sentence wraps, but a row of a table keeps its columns, and scrolls.
function printed(element, text) {
  const style = (line) => (/  /.test(line) ? "live-table-row" : "live-sentence");
  const lines = text.split(/^/m).filter(Boolean);
  element.replaceChildren(...lines.map((line) => make("span", { className: style(line) }, line)));
}

addEventListener("DOMContentLoaded", () => {
  for (const output of document.querySelectorAll(".cell_output :is(.stream, .text_plain) pre")) {
    printed(output, output.textContent);
  }
});
