// The Run screen: where its parts go, and the keys.

import { fill, h, isTyping } from "../common/dom.js";
import { offAir, toast } from "../common/notices.js";
import { turnOrder } from "../common/people.js";
import { storyList, tellStory } from "../common/programme.js";
import { address, follow } from "../common/server.js";
import { cast } from "./cast.js";
import { deck } from "./deck.js";
import { openDossier } from "./dossier.js";
import { gameMap } from "./floor.js";
import { commandBox } from "./prompt.js";
import { Scene } from "./scene.js";
import { Table } from "./table.js";
import { timeline, topBar } from "./top.js";

export function open(page, name, signal) {
  const table = new Table(name);
  const scene = new Scene(table);
  const map = gameMap(table, scene);
  const box = commandBox(table);
  const [top, line, people, order, controls] = ["header.top", "div.timeline", "aside.cast", "div.order", "div#deck"].map((part) => h(part));
  const story = storyList();
  const lost = h("p.lost", { role: "alert", hidden: true }, "The server is not answering. The game is saved, and this page will pick it up when splinter serve runs again.");
  const rolls = h("input", { type: "checkbox", checked: true, onchange: () => draw() });
  const screen = h(
    "div.run",
    top, line, lost, people,
    h("main.stage", order, map.element, controls, box.element),
    h("aside.script", scene.element, h("section.log", h("h3.label", "The story so far", h("label", rolls, " Rolls")), story)),
  );

  function draw() {
    const { game } = table;
    if (!screen.isConnected) fill(page, screen);
    document.title = `${game.title} · GM`;
    screen.classList.toggle("fighting", Boolean(game.fight));
    screen.dataset.revision = game.revision;
    fill(top, topBar(table));
    fill(line, timeline(game));
    fill(people, cast(table));
    fill(order, game.fight && turnOrder(game.fight, (who) => openDossier(table, who)));
    fill(controls, deck(table));
    scene.draw();
    tellStory(story, game.story.filter((told) => rolls.checked || told.tone !== "dice"));
    map.show(game);
  }

  function onPicture(game) {
    if (game.error) return fill(page, offAir("This game cannot be read", game.error, h("a.button", { href: "#" }, "All games and levels")));
    if (game.torn) toast("The last command was never finished, so it is dropped. All before it are here.", "trouble");
    table.show(game);
  }

  function onLine(isUp) {
    table.lineIsUp = lost.hidden = isUp;
    screen.classList.toggle("cut-off", !isUp);
    if (table.game) fill(top, topBar(table));
  }

  function onKey(event) {
    if (!screen.isConnected || event.repeat || event.altKey || document.querySelector("dialog[open]")) return;
    let key = event.key.toLowerCase();
    if (isTyping(event) && (event.target.value || !(event.ctrlKey || event.metaKey))) return;
    if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? "y" : "u", y: "y" }[key];
    const button = key && screen.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (button) button.click();
    else if (key === "/") box.begin("");
    else if (key === "m") map.frame(!map.whole);
    else if (key === "escape") scene.putBack();
    else if (/^\d$/.test(key) && table.game.group) box.begin(table.game.asks ? key : table.forGroup(`${table.game.fight ? "flee" : "go"} ${key}`));
    else return;
    event.preventDefault();
  }

  table.addEventListener("picture", draw);
  addEventListener("keydown", onKey, { signal });
  fill(page, offAir("Stand by", "Opening the game…"));
  follow(address("game/live", { game: name }), onPicture, onLine, signal);
}
