// A campaign: its league table, the games that count, and the next one.

import { field, fill, h, select } from "../common/dom.js";
import { dialog, patiently, toast } from "../common/notices.js";
import { printed } from "../common/programme.js";
import { get, post } from "../common/server.js";
import { capital, counted, figure } from "../common/words.js";
import { filledIn, linkTo, masthead, partyFields, partyIn, steps, tick, ticked } from "./frame.js";

const STEPS = [
  ["Sign the Players", "They keep their Avatars, their gear and their scars from game to game."],
  ["Play what is booked", "The league makes each level, and sponsors set each PC a goal. Rivals who got home come back."],
  ["Count the game", "Ratings become Fame, and Fame opens bigger and deadlier shows."],
];
const FIGURES = { fame: "Fame", games: "Games", wins: "Wins", kills: "Kills", gp: "GP" };

export async function open(page, chosen) {
  const [leagues, { sheets }] = await Promise.all([get("leagues"), get("sheets")]);
  if (!leagues.length) {
    const about = h("div.options", h("h1", "From one night to a season"), steps(STEPS));
    return fill(page, masthead("league"), h("main.sheet.split", h("div.panel.options", h("h2", "Begin a league"), founding(sheets)), about));
  }
  const file = chosen || leagues[0].file;
  const league = await get("league", { league: file });
  const change = (path, body, after) => patiently(async (event) => {
    const reply = await post(`league/${path}`, { league: file, ...(body instanceof Function ? body(event) : body) });
    document.querySelector("dialog[open]")?.close();
    await open(page, file);
    after?.(reply);
  });
  const signing = () => dialog("Sign Players", h("form.options", { onsubmit: change("sign", ({ target }) => partyIn(target)) },
    partyFields(sheets, "A character is made up for each name. A living rival's name makes that rival a PC."), h("button.main.big", "Sign them")));
  const prepare = patiently(async () => (location.hash = linkTo("level", (await post("league/prepare", { league: file })).level)));
  const game = (one, label, onclick, number) => h("li", number && h("span.number", number),
    h("span", h("b", one.title), h("small", one.file ?? `${one.mode} · peak ${one.peak}`)), h("button", { onclick }, label));
  const others = select({ "aria-label": "League", onchange: ({ target }) => (location.hash = linkTo("league", target.value)) }, leagues.map((one) => [one.file, one.title ?? one.file]), file);

  fill(page, masthead("league"), h(
    "main.sheet.league",
    h("div.panel.options",
      h("div.row.heading",
        h("div.titles", h("h2", league.title), h("small", `After ${counted(league.games.length, "game")}${league.spares_losers ? " · losers are spared" : ""}`)),
        leagues.length > 1 && others,
        h("button", { onclick: signing }, "Sign Players…"),
        h("button", { onclick: () => dialog("Begin a league", founding(sheets)) }, "New league…")),
      leagueTable(league.league, file)),
    h("div.options",
      h("section.panel.options", h("h3.label", "Coming up"),
        league.booking.length ? printed(league.booking) : h("p.soft", "No PC is left to play. Sign some more."),
        league.begun
          ? h("a.button.main", { href: linkTo("game", league.begun) }, `Open game ${league.next}`)
          : league.booking.length > 0 && h("button.main", { onclick: prepare }, `Prepare game ${league.next}`)),
      league.uncounted.length > 0 && h("section.panel.options", h("h3.label", "Finished, and not counted"), h("ul.episodes",
        league.uncounted.map((one) => game(one, "Add", change("add", { game: one.file }, ({ lines }) => dialog("Results", printed(lines))))))),
      league.games.length > 0 && h("section.panel.options", h("h3.label", "The season so far"), h("ul.episodes",
        league.games.map((one) => game(one, "Take back", change("remove", { number: one.number }, () => toast(`Game ${one.number} no longer counts. Add puts it back.`)), one.number))))),
  ));
}

function founding(sheets) {
  const onsubmit = patiently(async ({ target }) => {
    const asked = { title: filledIn(target).title, ...partyIn(target), spares_losers: ticked(target, "spare").length > 0 };
    location.hash = linkTo("league", (await post("league/found", asked)).league);
  });
  return h("form.options", { onsubmit },
    field("Its name", h("input", { name: "title", placeholder: "Thursday nights", required: true, autocomplete: "off" })),
    partyFields(sheets, "Names, with commas between. A character is made up for each."),
    tick("spare", "yes", false, "Spare the losers", h("small", "they live to play again")),
    h("button.main.big", "Begin"));
}

function leagueTable(members, file) {
  const career = (who) => patiently(async () => dialog(who, printed((await get("league/member", { league: file, who })).lines)));
  const place = (one) => 1 + members.filter((other) => other.fame > one.fame || (other.fame === one.fame && other.wins > one.wins)).length;
  const row = (one) => h(
    "tr",
    { is: { ours: !one.rival, [one.status]: true }, title: one.death && capital(one.death) },
    h("td.place", place(one)),
    h("th", h("button.bare", { onclick: career(one.name) }, h("span.name", one.name), !one.rival && h("span.tag.seat", "PC"), one.status !== "active" && h("span.tag", one.status))),
    Object.keys(FIGURES).map((key) => h(`td.figure.${key}`, figure(one[key]))),
    h("td.backers", one.studio, one.sponsor && h("small", ` · ${one.sponsor}`)),
  );
  const shown = members.filter((one) => !one.rival || one.status !== "dead");
  return [
    h("table#league.figures",
      h("thead", h("tr", h("td"), h("th", "Player"), Object.entries(FIGURES).map(([key, name]) => h(`th.figure.${key}`, name)), h("th.backers", "Studio and sponsor"))),
      h("tbody", shown.map(row))),
    shown.length < members.length && h("small", `Not shown: ${counted(members.length - shown.length, "dead rival")}.`),
  ];
}
