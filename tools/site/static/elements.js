// Small pieces that the live parts share. They also use those of common.js.

export const button = (label, onclick) => make("button", { type: "button", onclick }, label);
export const row = (...children) => make("div", { className: "live-row" }, ...children);

// A box or an editor whose contents a phone must not correct.
export function verbatim(tag, properties) {
  const element = make(tag, { spellcheck: false, autocomplete: "off", ...properties });
  element.setAttribute("autocapitalize", "off");
  element.setAttribute("autocorrect", "off");
  return element;
}

// Is this key an input method's, as when Enter picks Chinese characters? Safari gives only the 229.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export function answerBox(properties) {
  const box = verbatim("input", properties);
  box.onkeydown = (event) => {
    if (event.key === "Enter" && isComposing(event)) event.preventDefault();
  };
  return box;
}

// Setting the same text again would end an input method's composition.
export function setValue(field, text) {
  if (field.value !== text) field.value = text;
}

// A full-width stop has its own space built in.
const spaceAfter = (sentence) => (/[。！？]$/.test(sentence) ? "" : " ");
export const sentences = (...all) => all.filter(Boolean).reduce((text, next) => text + spaceAfter(text) + next);
export const leadIn = (sentence) => [make("b", {}, sentence), spaceAfter(sentence)];

// Where a verdict appears. With no verdict, `show` empties it.
export function verdictLine() {
  const line = make("div", { className: "live-verdict" });
  line.setAttribute("role", "status");
  function show(verdict) {
    line.dataset.outcome = verdict?.outcome ?? "";
    line.replaceChildren();
    if (verdict?.status) line.append(...leadIn(tr("{status}.", verdict)));
    if (verdict) line.append(verdict.message);
  }
  return [line, show];
}

// A board or a frame as canvas.js takes it, with bytes in place of base 64.
export function decoded(data) {
  for (const mark of data.marks ?? data.backdrop) {
    const text = atob(mark.xy);
    mark.xy = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  }
  return data;
}
