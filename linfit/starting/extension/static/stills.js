// A widget lives only as long as its kernel, and a saved reference to one reopens as "model not
// found". So a file holds a still picture of it instead, and so does the page once the kernel has
// gone. The reference waits in the picture's metadata, in case the page is only being reloaded.

import { codeCells, quietly } from "./cells.js";

const VIEW = "application/vnd.jupyter.widget-view+json";
const HARMLESS = ["text/plain", "image/png"];

const isCaption = (output) => output.metadata?.linfit?.caption;

// What a widget shows now: an explorer's picture and readout, or the plot and sliders of interact.
function onScreen(node) {
  const picture = node?.querySelector("canvas[data-boxes], .jp-RenderedImage img");
  if (!(picture?.naturalWidth ?? picture?.width)) return null;
  const sliders = [...node.querySelectorAll(".widget-slider")].map((slider) =>
    [...slider.querySelectorAll(".widget-label, .widget-readout")].map((e) => e.textContent),
  );
  const readout = node.querySelector(".linfit-readout")?.textContent;
  const text = readout ?? sliders.map((slider) => slider.join(" = ")).join(",  ");
  const png = (picture.src ?? picture.toDataURL()).split("data:image/png;base64,")[1];
  return png && { png, text, width: picture.naturalWidth ?? Math.round(picture.width / devicePixelRatio) };
}

// The outputs that stand for a widget.
function still(output, shown, words) {
  const { [VIEW]: view, ...fallback } = output.data;
  const standing = (data, metadata) => ({ ...output, data, metadata: { ...metadata, linfit: { view } } });
  if (shown) {
    const data = { "text/plain": `${shown.text}\n${words.picture}` };
    const caption = { output_type: "display_data", data, metadata: { linfit: { caption: true } } };
    return [standing({ "image/png": shown.png }, { "image/png": { width: shown.width } }), caption];
  }
  // Our widgets bring a fallback of their own: see linfit/drawing/fallback.py.
  const hasFallback = view.linfit || output.metadata?.linfit;
  return [standing(hasFallback ? fallback : { "text/plain": words.control }, output.metadata)];
}

// A cell's outputs as they can be kept without a kernel, from a view that shows the cell.
export function stills(cell, views, words) {
  const widgets = views.flatMap((view) => view.content.widgets).filter(({ model }) => model === cell);
  const { outputArea } = widgets.find(({ node }) => node.offsetHeight) ?? widgets[0] ?? {};
  return cell.outputs.toJSON().flatMap((output, index) => {
    if (!output.data?.[VIEW]) return output;
    return still(output, onScreen(outputArea?.widgets[index]?.node), words);
  });
}

export function freeze(model, lasting) {
  for (const cell of codeCells(model)) {
    if (cell.outputs.toJSON().some(({ data }) => data?.[VIEW])) cell.outputs.fromJSON(lasting(cell));
  }
}

// Put back the widgets that this kernel still has.
export async function revive(model, kernel) {
  const viewOf = (output) => output.metadata?.linfit?.view;
  if (!codeCells(model).some((cell) => cell.outputs.toJSON().some(viewOf))) return;
  const reply = await kernel.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => null);
  const isAlive = (output) => reply?.content.comms?.[viewOf(output)?.model_id];
  const isHarmless = ({ data = {} }) => Object.keys(data).every((type) => HARMLESS.includes(type));
  const live = (output) => ({ ...output, data: { ...output.data, [VIEW]: viewOf(output) } });
  for (const cell of model.isDisposed ? [] : codeCells(model)) {
    const outputs = cell.outputs.toJSON().filter((output) => !isCaption(output));
    // A widget is shown only in a trusted cell, and trust must not reach a script in the file.
    if (!outputs.some(isAlive) || !(cell.trusted || outputs.every(isHarmless))) continue;
    quietly(model, () => {
      cell.trusted = true;
      cell.outputs.fromJSON(outputs.map((output) => (isAlive(output) ? live(output) : output)));
    });
  }
}
