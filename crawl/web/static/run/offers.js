// Attacks, powers and shapes: each with a button for whom it could be used on.

import { h } from "../common/dom.js";
import { capital } from "../common/words.js";

export function offers(table, all, { prefix = "", then } = {}) {
  const targets = new Map();
  for (const offer of all) targets.set(offer.what, [...(targets.get(offer.what) ?? []), offer]);
  const button = (label, { command }) => table.button({ label, command: prefix + command }, { then });
  return h("div.offers", [...targets].map(([what, those]) => h(
    "div.offer",
    { role: "group", "aria-label": what },
    those[0].target ? [h("span", what), those.map((offer) => button(capital(offer.target), offer))] : button(what, those[0]),
  )));
}
