// An editor for working out a question of practice. Nothing that it runs is judged.

import { codeAbove } from "./attempts.js";
import { editor } from "./editor.js";
import { button, row } from "./elements.js";
import { plots } from "./plots.js";

export function working(part, python, onEdit) {
  const output = make("pre", { className: "live-output", ariaLive: "polite" });
  const gallery = make("div");
  const draw = plots(gallery);
  let question = null;

  async function onRun() {
    const asked = question;
    const reply = await python
      .ask("exercises.run", { code: area.value, earlier: codeAbove(part) })
      .catch((error) => ({ output: "", error: error.message }));
    if (asked !== question) return;
    printed(output, reply.output + reply.error);
    draw(reply.pictures);
  }

  const { area, run, show: showCode } = editor(tr("Python code"), { onEdit: () => onEdit(area.value), onRun });
  const help = tr("Work it out here, with np, linfit, plot and any code that you have run above. Then type your answer in the box below.");
  const parts = [make("p", { className: "live-help" }, help), area, row(button(tr("Run the code"), run))];
  const element = make("div", { className: "live-working" }, ...parts, gallery, output);

  // `data` is the question's arrays, and `code` is what the reader has made of them.
  function show(data, code) {
    if (data !== question) {
      printed(output, "");
      draw();
    }
    question = data;
    element.hidden = !data;
    showCode(code ?? data);
  }
  return { element, show };
}
