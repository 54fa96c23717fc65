// The buttons under the map: whatever can be done just now.

import { h, once } from "../common/dom.js";
import { badge } from "../common/people.js";
import { verdict } from "../common/programme.js";
import { address } from "../common/server.js";
import { capital, counted } from "../common/words.js";
import { offers } from "./offers.js";

const ARROWS = { north: "↑", east: "→", south: "↓", west: "←", up: "▲", down: "▼" };

export function deck(table) {
  const { game } = table;
  if (game.asks) return question(table, game.asks);
  if (game.over) return finale(table);
  const actions = h("div.row", game.actions.map((action) => table.button(action, { group: true })));
  if (!game.fight) return [group(table), h("div.exits", game.exits.map((exit) => way(table, exit))), actions];
  const up = game.fight.order.find((one) => one.up);
  const move = game.fight.move ? `Click a foe to attack, or a lit square to move: ${counted(game.fight.move, "square")} left.` : "No move left.";
  return [h("p.whose", badge(up), h("b", `${capital(up.name)}'s go`), h("small", move)), offers(table, game.fight.offers), actions];
}

/** Leaving someone out of a command is how the party splits. */
function group(table) {
  const members = table.game.party.filter((one) => one.up);
  if (members.length < 2) return members.map((one) => h("p.whose", badge(one), h("b", `${one.name}'s turn`)));
  const toggle = (one) => ({ currentTarget }) => {
    if (!table.resting.delete(one.name) && table.resting.size + 1 < members.length) table.resting.add(one.name);
    currentTarget.ariaPressed = !table.resting.has(one.name);
  };
  return h(
    "div.whose",
    h("small", "Acting"),
    members.map((one) => h("button.member", { "aria-pressed": !table.resting.has(one.name), onclick: toggle(one), "data-key": `acting ${one.name}` }, badge(one), one.name)),
    h("small.tip", "Click a name to leave them behind."),
  );
}

function way(table, { room, heading, name, facts, actions: [first, ...others], new: unseen }) {
  const plain = first.label === "Go";
  const onclick = once(() => table.play(table.forGroup(first.command)));
  return h(
    "div.exit.joined",
    { is: { unseen, barred: !plain } },
    h("button.way",
      { onclick, "data-key": first.command, "aria-label": `${first.label} ${heading} to ${room}, ${name}`, title: `${capital(heading)}: ${facts.join(", ")}` },
      h("span.arrow", ARROWS[heading] ?? "•"),
      h("span", h("b", `${plain ? "" : `${first.label} `}${room} ${name}`), h("small", facts.join(", ")))),
    others.map((other) => Object.assign(table.button({ ...other, note: "" }, { group: true }), { title: other.note })),
  );
}

function question(table, { kind, text, hint, dice }) {
  const answer = (label, command, tone) => table.button({ label, command, tone });
  const faces = dice ? [h("small", "Successes"), h("div.joined", Array.from({ length: dice + 1 }, (_, count) => answer(`${count}`, `${count}`)))] : [];
  const answers = {
    choice: [answer("Yes", "yes", "main"), answer("No", "no")],
    pool: [faces, answer("Pass", "pass"), answer("Fail", "fail"), answer("Roll it for me", "", "main")],
    total: [answer("Roll it for me", "", "main")],
  };
  return h("div.question", { role: "status" }, h("h3.label", kind === "choice" ? "Your call" : "Roll at the table"), h("h2", text), h("div.row", answers[kind]), h("small", hint));
}

function finale(table) {
  const replay = address("game/replay", { game: table.name });
  return h("div.verdict", verdict(table.game), h(
    "div.row",
    h("a.button.main", { href: replay, target: "_blank" }, "Watch the replay"),
    h("a.button", { href: `${replay}&share=true` }, "Save a replay for the players"),
    table.game.in_league ? h("a.button", { href: "#league" }, "Add it to the league") : h("a.button", { href: "#" }, "All games"),
  ));
}
