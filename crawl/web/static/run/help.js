// The keys, and every table command.

import { h } from "../common/dom.js";
import { dialog } from "../common/notices.js";
import { get } from "../common/server.js";

const KEYS = [
  ["Click a room", "The party walks there. Right-click or Shift-click to read it instead."],
  ["A number, Enter", "The party walks to that room."],
  ["A letter", "Presses the button that shows it."],
  ["U or Ctrl-Z, and Y", "Undo and redo, any distance."],
  ["/", "Type any command. Esc gives the keys back."],
  ["M", "The whole floor, or follow the party. Drag to pan, and scroll to zoom."],
  ["Click anyone", "Their numbers, gear and powers; hurt, heal or bench them."],
];

let known = null;

export async function usages() {
  return (known ??= await get("commands").catch(() => null)) ?? [];
}

export async function openHelp() {
  const list = (rows) => h("dl.glossary", rows.map(([term, meaning]) => [h("dt", term), h("dd", meaning)]));
  const commands = (await usages()).map(({ usage, help }) => [usage, help]);
  dialog("Help", h("h3.label", "Mouse and keys"), list(KEYS), h("h3.label", "Commands"), list(commands));
}
