// A room's card: what to read out, and then what is for the GM alone.

import { h } from "./dom.js";

const KINDS = [[/^Trap/, "danger"], [/^Creature/, "danger"], [/^(Hidden|In view)/, "gold"], [/^(Shifts|From )/, "shift"], [/Port/, "good"]];

export function notes(pairs) {
  return h("dl.notes", pairs.map(([label, [first, ...rest]]) => {
    const kind = KINDS.find(([pattern]) => pattern.test(label))?.[1] ?? "plain";
    return h("div", { is: { [kind]: true } }, h("dt", label), h("dd", first, rest.map((line) => h("p", line))));
  }));
}

export const roomTitle = (room) => h("div.room-title", h("span.number", room.id), h("div", h("h2", room.name), h("small", room.setting)));

export const roomLine = ({ id, name, lair }) => `${id} ${name}${lair ? `, with ${lair.who}` : ""}`;

export const readOut = (text) => h("blockquote", { "aria-label": "Read out" }, text);
