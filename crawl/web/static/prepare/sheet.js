// A character sheet, with the three shapes side by side.

import { h } from "../common/dom.js";
import { notes } from "../common/room.js";
import { capital } from "../common/words.js";

const cell = (tag, [main, aside]) => h(tag, main, " ", aside && h("small", main ? `(${aside})` : aside));
const listing = (pairs) => notes(pairs.map(([label, text]) => [label, [text]]));

export function sheetView(sheet, buttons) {
  const rows = ([title, lines]) => h("tbody", h("tr", h("th.label", title)), lines.map(([label, cells]) => h("tr", cell("th", label), cells.map((one) => cell("td", one)))));
  const harmonic = ([name, level, paragraphs]) => [`${name} ${level}`, ["", ...paragraphs.map(([power, terms, text]) => `${power} (${terms}) ${text}`)]];
  return h(
    "div.options",
    h("div.row.heading", h("div.titles", h("h2", sheet.name), h("small", `${capital(sheet.origin)} Player, who ports into ${sheet.avatar}`)), buttons),
    [...sheet.broken, ...sheet.loose].map((problem) => h("p.caution", problem)),
    h("div.halves",
      h("div", h("table.figures.shapes", h("thead", h("tr", h("td"), sheet.shapes.map((shape) => h("th", shape)))), sheet.tables.map(rows)), h("small", sheet.footnote)),
      h("div.options", h("h3.label", "The Avatar"), listing(sheet.body), notes(sheet.harmonics.map(harmonic)), h("h3.label", "The Player"), listing(sheet.player))),
  );
}
