// The first page: the games and levels in the working folder.

import { fill, h } from "../common/dom.js";
import { patiently } from "../common/notices.js";
import { badge } from "../common/people.js";
import { tally } from "../common/programme.js";
import { address, get, post } from "../common/server.js";
import { clock, counted, listed, span } from "../common/words.js";
import { danger, linkTo, masthead, steps } from "./frame.js";

const GENTLE = "first-night";
const STEPS = [
  ["Make a level", "Pick a recipe or type any word. Read its rooms, reroll what you dislike, and print it if you wish."],
  ["Name the party", "Characters are made up for them, or bring their own sheets."],
  ["Go on air", "Click a room to move. Put the players' view on a TV. Every move is saved as it happens."],
];

export async function open(page) {
  const { folder, games, levels } = await get("shelf");
  const section = (title, cards) => cards.length > 0 && h("section", h("h2.label", title), h("div.cards", cards));
  const another = h("a.card.another", { href: linkTo("new") }, "+ New level");
  fill(page, masthead("home"), h(
    "main.sheet",
    games.length + levels.length === 0 ? welcome() : [
      section("On air", games.filter((game) => !game.over).map(gameCard)),
      section("Levels", [...levels.map(levelCard), another]),
      section("Finished", games.filter((game) => game.over).map(gameCard)),
    ],
    h("small", "Everything is kept in ", h("b", folder)),
  ));
}

function welcome() {
  const begin = patiently(async () => {
    const { written } = (await get("choices")).recipes.find(({ name }) => name === GENTLE);
    location.hash = linkTo("level", (await post("level/make", { recipe: { ...written, seed: GENTLE } })).level);
  });
  return h(
    "section.welcome",
    h("div.bars"),
    h("h1", "Tonight's show starts here"),
    h("p", "A dungeon that will not keep still, a clock that will not stop, and four seats home."),
    h("div.row", h("button.main", { onclick: begin }, "Make a gentle first level"), h("a.button", { href: linkTo("new") }, "Choose my own")),
    steps(STEPS),
  );
}

const when = ({ file, saved }) => h("small.file", `${new Date(saved * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })} · ${file}`);

const damaged = (one) => h("div.card", h("h3", one.file), h("p.caution", one.error));

function gameCard(game) {
  if (game.error) return damaged(game);
  const result = game.winners.length ? `Won by ${listed(game.winners)}` : "Nobody got out";
  return h(
    "div.card",
    { is: { live: !game.over } },
    h("div.row", tally(game, true), h("small", `${game.mode} · ${clock(game.time)} played`)),
    h("h3", game.title),
    game.over ? h("p", result) : h("div.row", game.party.map((one) => h("span.bare", badge(one), one.name))),
    h("div.row.foot",
      h("a.button", { href: linkTo("game", game.file), is: { main: !game.over } }, game.over ? "Open" : "Resume"),
      h("a.button", { href: address("game/replay", { game: game.file }), target: "_blank" }, "Replay")),
    when(game),
  );
}

function levelCard(level) {
  if (level.error) return damaged(level);
  const size = level.endless ? "Endless" : `${counted(level.size, "room")}${level.depth > 1 ? ` on ${level.depth} floors` : ""} · ${span(level.limit)}`;
  return h(
    "a.card",
    { href: linkTo("level", level.file) },
    h("span.label", level.mode, danger(level.danger)),
    h("h3", level.title),
    h("p.soft.foot", `${size} · ${counted(level.players, "Player")}`),
    when(level),
  );
}
