// The room that the GM is reading: where the party is, or another that was clicked.

import { fill, h } from "../common/dom.js";
import { complain } from "../common/notices.js";
import { badge } from "../common/people.js";
import { notes, readOut, roomTitle } from "../common/room.js";
import { capital, listed } from "../common/words.js";
import { openDossier } from "./dossier.js";

export class Scene {
  element = h("section#room.room", { tabindex: 0, "aria-label": "The room" });
  #peeked = null;
  #shown = null;

  constructor(table) {
    this.table = table;
  }

  async peek(room) {
    const { game } = this.table;
    const card = room === game.room?.id ? null : await this.table.ask("room", { room }).catch(complain);
    this.#peeked = { card, revision: game.revision };
    this.draw();
  }

  putBack() {
    this.#peeked = { card: null, revision: this.table.game.revision };
    this.draw();
  }

  draw() {
    const { game } = this.table;
    const away = this.#peeked?.revision === game.revision ? this.#peeked.card : game.arrival?.room;
    const room = away || game.room;
    if (room?.id !== this.#shown) this.element.scrollTop = 0;
    this.#shown = room?.id;
    if (!room) return fill(this.element, h("h3.label", "How they ended"), fates(game));
    // In a fight the room has been read out already, and it is the creatures' numbers that are wanted.
    const fighting = game.fight && !away;
    const urgent = ([label]) => (fighting ? /^Creature/ : /^(Trap|Hidden)/).test(label);
    const told = notes(room.notes.toSorted((one, other) => urgent(other) - urgent(one)));
    const secrets = room.secrets.length > 0 && h("div.row", room.secrets.map((secret) => h("span.tag.secret", secret)));
    const body = fighting ? [told, readOut(room.description)] : [readOut(room.description), !away && this.#company(), told];
    fill(this.element, away && this.#aside(room), roomTitle(room), secrets, body);
  }

  #aside(room) {
    const { table } = this;
    const { arrival, group } = table.game;
    const back = (label) => h("button", { onclick: () => this.putBack() }, label, h("kbd", "Esc"));
    if (room === arrival?.room) return h("div.row.aside", h("b", `New to ${listed(arrival.who)}.`), back(`On to ${listed(group)}`));
    return h(
      "div.row.aside",
      back("Back"),
      table.game.group && table.button({ label: "Put the PCs here", command: `place ${table.game.group.join(",")} in ${room.id}` }),
    );
  }

  #company() {
    const { table } = this;
    const { company, lying, fight } = table.game;
    const kind = (one) => one && one.name.replace(/ \d+$/, "") + one.bearing;
    // Of several that are alike, the first speaks for the rest.
    const person = (one, at) => h(
      "button",
      { onclick: () => openDossier(table, one.name), "data-key": one.name, "aria-label": one.name },
      badge(one),
      kind(one) === kind(company[at - 1]) ? h("small", `${one.lp[0]} LP`) : [capital(one.name), h("small", `${one.lp[0]} LP · ${one.bearing}`)],
    );
    const thing = (item) => table.button({ ...item, label: `Take: ${item.label}`, tone: "gold" }, { group: true });
    return !fight && company.length + lying.length > 0 && h("div.row.company", company.map(person), lying.map(thing));
  }
}

function fates({ standings }) {
  const fate = (one) => (one.fate ? `${one.fate}.` : one.status === "out" ? "Home alive." : "Sat it out.");
  return h("ul.fates", standings.map((one) => h("li", badge(one), h("span", h("b", one.name), " ", fate(one)))));
}
