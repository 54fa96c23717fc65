// Attacks, powers and shapes: a button for each, which opens out if there is a choice of target or strength.

import { fill, h, once } from "../common/dom.js";
import { capital } from "../common/words.js";

export function offers(table, all, { prefix = "", then } = {}) {
  const element = h("div.offers");
  const kinds = new Map();
  for (const offer of all) kinds.set(offer.what, [...(kinds.get(offer.what) ?? []), offer]);
  const taking = ({ command }) => once(async () => (await table.play(prefix + command)) && then?.());
  const button = (label, note, onclick, more) =>
    h("button", { onclick, "data-key": label, title: note, ...more }, h("span", label), h("small", note));

  function openOut(what, those) {
    const varied = those.some((offer) => offer.terms !== those[0].terms);
    const choice = (offer) => button(capital(offer.target || what), varied ? offer.terms : null, taking(offer));
    fill(element, button(`‹ ${what}`, varied ? "back" : those[0].terms, once(() => list().querySelector("button").focus()), { is: { quiet: true } }), those.map(choice));
    element.children[1].focus();
  }

  function entry([what, those]) {
    const [first] = those;
    if (those.length === 1) return button(what, first.terms, taking(first), { title: [first.terms, first.target].filter(Boolean).join(" · ") });
    const terms = [...new Set(those.map((offer) => offer.terms))];
    return button(`${what}…`, terms.length > 1 ? `${terms.at(-1)} to ${terms[0]}` : terms[0], once(() => openOut(what, those)));
  }

  const list = () => fill(element, [...kinds].map(entry));
  return list();
}
