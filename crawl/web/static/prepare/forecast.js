// The forecast: asking for one, its progress, and what it says.

import { field, fill, h, select } from "../common/dom.js";
import { complain, patiently } from "../common/notices.js";
import { download, get, post } from "../common/server.js";
import { capital, counted, figure, span } from "../common/words.js";
import { tick, ticked } from "./frame.js";

const GLANCE = 400; // milliseconds between looks at its progress
const RUNS = [[40, "40: a quick look"], [200, "200: a fair picture"], [1000, "1,000: a close one"]];
const [DEADLY, RISKY, SELDOM] = [0.1, 0.02, 0.25]; // deaths a game, and share of games
const percent = (share) => `${Math.round(share * 100)}%`;

export class Forecast {
  element = h("div.options");
  #rooms = new Map();
  #sheets = [];
  #timer = null;

  constructor(desk) {
    this.desk = desk;
  }

  async open() {
    this.#sheets = (await get("sheets")).sheets.filter((sheet) => sheet.legal);
    await this.#look();
    return this.element;
  }

  heat({ id }) {
    const room = this.#rooms.get(id);
    return room && { deadly: room.deaths.value >= DEADLY, risky: room.deaths.value >= RISKY, seldom: room.visited.value < SELDOM && room.deaths.value < RISKY };
  }

  hint({ id }) {
    const room = this.#rooms.get(id);
    return room ? ` · seen in ${percent(room.visited.value)} of games · ${Math.round(room.deaths.value * 100)} deaths in 100 games` : "";
  }

  async #look() {
    const { file: level, signal } = this.desk;
    clearTimeout(this.#timer);
    if (signal.aborted) return;
    const report = await get("forecast", { level });
    if (report.running) {
      this.#timer = setTimeout(() => this.#look().catch(complain), GLANCE);
      return this.#progress(report);
    }
    this.#rooms = new Map(report.figures?.rooms.map((room) => [room.id, room]));
    fill(this.element, report.failure && h("p.caution", report.failure), report.figures ? this.#result(report) : h("p", "Bots play this level many times, to show who gets out, what kills the rest and which rooms matter."), this.#form());
    this.desk.drawMap();
  }

  #progress({ done, runs }) {
    if (!this.element.querySelector("progress")) {
      const stop = patiently(() => post("forecast/stop", { level: this.desk.file }));
      fill(this.element, h("h2", "The bots are playing"), h("progress", { max: runs, "aria-label": "Games played" }), h("p.soft"), h("button", { onclick: stop }, "That will do"));
    }
    this.element.querySelector("progress").value = done;
    this.element.querySelector("p").textContent = `${figure(done)} of ${counted(runs, "game")}. You can carry on reading rooms.`;
  }

  #form() {
    const onsubmit = patiently(async ({ target }) => {
      const { runs, rivals } = target.elements;
      await post("forecast/start", { level: this.desk.file, runs: Number(runs.value), rivals: rivals.value, sheets: ticked(target, "sheet") });
      await this.#look();
    });
    return h(
      "form.options",
      { onsubmit },
      h("div.fields", field("Games", select({ name: "runs" }, RUNS, 200)), field("Rivals", select({ name: "rivals" }, [["table", "By d100"], ["bots", "On the map"]]))),
      this.#sheets.length > 0 && h("fieldset.field", h("legend", "With your own characters"), h("div.row", this.#sheets.map((sheet) => tick("sheet", sheet.file, false, sheet.name)))),
      h("button.main", "Run the forecast"),
    );
  }

  #result({ figures, causes, lines }) {
    const headline = (value, words) => h("div", h("b", value), h("small", words));
    const cause = ([name, { value }]) => h("li", { style: { "--share": value } }, h("span", causes[name] ?? capital(name)), h("i"), h("b", percent(value)));
    const report = lines.slice(1).map(({ text, tone }) => (tone === "heading" ? h("h3.label", text) : text && h("p", text.replace(/ *#+$/, "").replace(/(?<=\S) {2,}/, ": ").replace("more --runs", "more games"))));
    return [
      h("div.headlines",
        headline(percent(figures.survival), "of PCs get out"),
        headline(figures.fights.value.toFixed(1), "fights a game"),
        headline(span(Math.round(figures.time.value / 60) * 60), "of game time")),
      h("h3.label", "What kills the PCs", h("span", counted(figures.runs, "game"))),
      h("ul.shares", Object.entries(figures.death_shares).map(cause)),
      h("div.row.legend", h("span.deadly", "Deadly"), h("span.risky", "Risky"), h("span.seldom", "Seldom seen"),
        h("button", { onclick: patiently(() => download("forecast/heat", { level: this.desk.file })) }, "Save the heat map")),
      h("details", { open: true }, h("summary", "The whole report"), h("div.printed", report)),
    ];
  }
}
