// A still picture of several panels. On the canvas they stack, where an image would only shrink.

import { Picture } from "./canvas.js";
import { decoded } from "./elements.js";

export function sketch(element, { board, frame }) {
  new Picture(element, () => {}).show(decoded(board), decoded(frame));
}
