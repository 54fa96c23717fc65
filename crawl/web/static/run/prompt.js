// The box for any table command, and for the result of a real roll.

import { fill, h } from "../common/dom.js";
import { usages } from "./help.js";
import { openRulings } from "./rulings.js";

export function commandBox(table) {
  const past = [];
  let place = 0;
  const input = h("input#command", { autocomplete: "off", spellcheck: "false", "aria-label": "Table command", maxlength: 2000, oninput: explain, onkeydown });
  const usage = h("small.usage");
  const rulings = h("button", { type: "button", onclick: () => openRulings(table), "aria-keyshortcuts": "o" }, h("kbd", { "aria-hidden": true }, "o"), "Overrule…");
  const element = h("form.prompt", { onsubmit }, h("kbd", { "aria-hidden": true }, "/"), input, usage, rulings);

  async function onsubmit(event) {
    event.preventDefault();
    const line = input.value;
    if (!line.trim() && (!table.game.asks || element.ariaBusy)) return;
    input.value = "";
    element.ariaBusy = "true";
    place = past.push(line);
    const accepted = await table.type(line);
    element.ariaBusy = null;
    if (!accepted) input.value ||= line;
    else if (element.dataset.begun && !table.game.asks && !input.value) input.blur();
    explain();
  }

  function onkeydown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key === "Escape") {
      input.value = "";
      input.blur();
    } else if (step) {
      event.preventDefault();
      place = Math.max(0, Math.min(past.length, place + step));
      input.value = past[place] ?? "";
    }
    explain();
  }

  async function explain() {
    const all = await usages();
    const [verb] = input.value.trimStart().toLowerCase().split(" ");
    const found = verb && !table.game.asks && all.find((one) => one.usage.startsWith(verb));
    fill(usage, found && [h("b", found.usage), ` ${found.help}`]);
  }

  /** A command that a key or button began gives the keys back when it is done. */
  function begin(text) {
    element.dataset.begun = text;
    input.value = text;
    input.focus();
    explain();
  }

  table.addEventListener("begin", ({ detail }) => begin(detail));
  table.addEventListener("picture", () => {
    const { asks, over } = table.game;
    rulings.disabled = over || Boolean(asks);
    input.placeholder = asks ? "Type the result, or press Enter to have it rolled" : "Type a room's number, or any command: search then take";
    if (asks && document.activeElement !== input) queueMicrotask(() => {
      element.dataset.begun = "answer";
      input.focus();
    });
    else if (!asks && element.dataset.begun === "answer" && !input.value) input.blur();
  });
  return { element, begin };
}
