// Pictures with no controls. On the canvas their panels stack, where an image would only shrink.

import { Picture } from "./canvas.js";
import { decoded } from "./elements.js";

// Gives a function that fills the gallery with what `still` made in live/explorers.py.
export function plots(gallery) {
  let pictures = [];
  return (stills = []) => {
    pictures.forEach((picture) => picture.close());
    gallery.replaceChildren();
    pictures = stills.map(([board, frame]) => {
      const picture = new Picture(gallery.appendChild(make("div")), () => {});
      picture.show(decoded(board), decoded({ title: tr("Your plot"), lines: 0, ...frame }));
      return picture;
    });
  };
}
