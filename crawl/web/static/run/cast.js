// The left of the Run screen: the PCs, and the standings.

import { h } from "../common/dom.js";
import { standings, vitals } from "../common/people.js";
import { openDossier } from "./dossier.js";
import { ratingsPanel } from "./ratings.js";

const CROWD = 5; // with more PCs than this, only those whose turn it is have their numbers shown

export function cast(table) {
  const { game } = table;
  const pick = (name) => openDossier(table, name);
  const inside = game.party.filter((one) => one.status === "inside");
  const apart = new Set(inside.map((one) => one.room)).size > 1;
  const card = (one) => h(
    "button.vitals",
    { is: { [one.status]: true, up: one.up && inside.some((other) => !other.up) }, onclick: () => pick(one.name), "data-key": `pc ${one.name}` },
    vitals(apart ? { ...one, shape: `Room ${one.room} · ${one.shape}` } : one),
  );
  return [
    h("section#party", { is: { crowded: game.party.length > CROWD } }, h("h3.label", apart ? "The PCs, apart" : "The party"), game.party.map(card)),
    h("section#scores", h("h3.label", "Standings", h("span", game.seats ? `${game.seats} seats · ${game.unit}` : game.unit)), standings(game, pick)),
    ratingsPanel(table),
  ];
}
