// What a level can be saved as.

import { field, h, select } from "../common/dom.js";
import { patiently } from "../common/notices.js";
import { download } from "../common/server.js";

const KINDS = {
  "To print": [
    ["packet", "The packet", "PDF", "Maps, rooms, shifts and handouts: all you need on paper."],
    ["gm", "Your map", "PNG", "With every secret."],
    ["players", "The players' map", "PNG", "With none."],
    ["key", "The key", "Markdown", "Every room, as text."],
  ],
  "For a virtual tabletop": [
    ["uvtt", "Universal VTT", "dd2vtt", "The picture with its walls, doors and lights."],
    ["foundry", "Foundry scene", "ZIP", "With locked and secret doors."],
    ["png", "A plain picture", "PNG", "No grid and no marks, for any tabletop."],
  ],
  "For other programs": [
    ["markdown", "Linked notes", "ZIP", "A note for each room, for Obsidian and the like."],
    ["graphml", "The graph of rooms", "GraphML", "For a diagram tool."],
  ],
};

export function downloads(desk) {
  const usual = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
  const paper = select({}, [["letter", "Letter"], ["a4", "A4"], ["a3", "A3"]], usual);
  const style = select({}, [["colour", "Colour"], ["ink", "Black and white"]]);
  const button = ([what, name, format, about]) => h(
    "button.download",
    { onclick: patiently(() => download("level/download", { level: desk.file, at: desk.at, what, paper: paper.value, style: style.value })) },
    h("span", name, h("small", about)), h("span.tag", format),
  );
  return [
    h("div.fields", field("Paper", paper), field("Ink", style)),
    Object.entries(KINDS).map(([title, kinds]) => h("div.kinds", h("h3.label", title), kinds.map(button))),
    h("small", "Maps and exports show the level at the slider's time. Several pages come as a ZIP."),
  ];
}
