// A widget lives only as long as its kernel, and a saved reference to one reopens as "model not
// found". So a file holds a still picture of it instead, and so does the page once the kernel has
// gone. The reference waits in the picture's metadata, in case the page is only being reloaded.

import { codeCells, quietly } from "./cells.js";

const VIEW = "application/vnd.jupyter.widget-view+json";
const HARMLESS = ["text/plain", "image/png"];
const [MARGIN, LINE] = [8, 18]; // of a caption, in pixels

function wrapped(pen, text, width) {
  const lines = [];
  for (const word of text.split(/(?<= |\p{Script=Han})/u)) {
    const longer = lines.at(-1) + word;
    if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

// A canvas or an image with lines of text below it, as a PNG file, and its width on the page.
function captioned(picture, caption) {
  const scale = picture.naturalWidth ? 1 : window.devicePixelRatio;
  const width = (picture.naturalWidth ?? picture.width) / scale;
  const height = (picture.naturalHeight ?? picture.height) / scale;
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const font = (pen.font = `13px ${getComputedStyle(picture).fontFamily}`);
  const lines = caption.flatMap((text) => wrapped(pen, text, width - 2 * MARGIN));
  canvas.width = width * scale;
  canvas.height = (height + lines.length * LINE + MARGIN) * scale;
  Object.assign(pen, { font, fillStyle: "white" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.drawImage(picture, 0, 0, width, height);
  pen.fillStyle = "#222222";
  lines.forEach((line, row) => pen.fillText(line, MARGIN, height + (row + 1) * LINE));
  return [canvas.toDataURL().split(",")[1], Math.round(width)];
}

// What a widget shows now: an explorer's picture and readout, or the plot and sliders of interact.
function onScreen(node, advice) {
  const picture = node?.querySelector("canvas[data-boxes], .jp-RenderedImage img");
  if (!(picture?.naturalWidth ?? picture?.width)) return null;
  const sliders = [...node.querySelectorAll(".widget-slider")].map((slider) =>
    [...slider.querySelectorAll(".widget-label, .widget-readout")].map((e) => e.textContent),
  );
  const readout = node.querySelector(".linfit-readout")?.textContent;
  const text = readout ?? sliders.map((slider) => slider.join(" = ")).join(",  ");
  const caption = [...text.split("\n"), advice];
  const [png, width] = captioned(picture, caption);
  return { data: { "image/png": png, "text/plain": caption.join("\n") }, width };
}

function still(output, shown, words) {
  const { [VIEW]: view, ...fallback } = output.data;
  // Our widgets bring a fallback of their own: see linfit/drawing/fallback.py.
  const hasFallback = view.linfit || output.metadata?.linfit;
  const data = shown?.data ?? (hasFallback ? fallback : { "text/plain": words.control });
  const size = shown ? { "image/png": { width: shown.width } } : output.metadata;
  return { ...output, data, metadata: { ...size, linfit: { view } } };
}

// A cell's outputs as they can be kept without a kernel, from a view that shows the cell.
export function stills(cell, views, words) {
  const widgets = views.flatMap((view) => view.content.widgets).filter(({ model }) => model === cell);
  const { outputArea } = widgets.find(({ node }) => node.offsetHeight) ?? widgets[0] ?? {};
  return cell.outputs.toJSON().map((output, index) => {
    if (!output.data?.[VIEW]) return output;
    return still(output, onScreen(outputArea?.widgets[index]?.node, words.picture), words);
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
    const outputs = cell.outputs.toJSON();
    // A widget is shown only in a trusted cell, and trust must not reach a script in the file.
    if (!outputs.some(isAlive) || !(cell.trusted || outputs.every(isHarmless))) continue;
    quietly(model, () => {
      cell.trusted = true;
      cell.outputs.fromJSON(outputs.map((output) => (isAlive(output) ? live(output) : output)));
    });
  }
}
