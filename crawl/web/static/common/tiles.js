// The map's pictures. Only those in sight are fetched, and an old one stays until its successor has come.

import { s } from "./dom.js";

const OVERLAP = 0.03; // squares, to hide the seams

export class Tiles {
  element = s("g.tiles");
  #placed = new Map();

  constructor(addressOf) {
    this.addressOf = addressOf;
  }

  show(floor, [left, top, right, bottom]) {
    const standing = new Map(floor.tiles.map((tile) => [`${floor.floor} ${tile[0]} ${tile[1]}`, tile]));
    for (const [place, stack] of this.#placed) {
      if (standing.has(place)) continue;
      stack.remove();
      this.#placed.delete(place);
    }
    for (const [place, [x, y, side, name]] of standing) {
      if (x > right + side || y > bottom + side || x + 2 * side < left || y + 2 * side < top) continue;
      if (!this.#placed.has(place)) this.#placed.set(place, this.element.appendChild(s("g")));
      const stack = this.#placed.get(place);
      const href = this.addressOf(name);
      if (stack.lastChild?.getAttribute("href") === href) continue;
      const image = s("image", {
        x, y, href, width: side + OVERLAP, height: side + OVERLAP,
        onload: () => {
          while (image.previousSibling) image.previousSibling.remove();
          image.classList.add("loaded");
        },
        onerror: () => image.remove(), // so that it is asked for again
      });
      stack.append(image);
    }
  }
}
