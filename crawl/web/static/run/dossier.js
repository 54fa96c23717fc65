// One Player or creature: their numbers and gear, and all that can be done to them.

import { h, once } from "../common/dom.js";
import { complain, dialog } from "../common/notices.js";
import { vitals } from "../common/people.js";
import { capital } from "../common/words.js";
import { offers } from "./offers.js";

export async function openDossier(table, who) {
  const load = () => table.ask("who", { who }).catch(complain);
  const first = await load();
  if (!first) return;
  const box = dialog(first.avatar ? `${first.name}, as ${first.avatar}` : capital(first.name));
  const then = async () => draw(await load());
  const act = (label, command, tone) => table.button({ label, command, tone }, { then });
  const amount = h("input.short", { value: "1d6", "aria-label": "How many LP: a number or dice", "data-key": "amount" });
  const byAmount = (label, verb) =>
    h("button", { "data-key": verb, onclick: once(async () => (await table.play(`${verb} ${who} ${amount.value.trim()}`)) && then()) }, label);

  function rulings({ role, status, room }) {
    const inside = status === "inside";
    const lostOne = table.game.party.some((one) => one.status === "dead");
    return [
      inside && h("div.joined", amount, byAmount("Hurt", "hurt"), byAmount("Heal", "heal")),
      inside && act("Kill", `kill ${who}`, "danger"),
      role === "pc" && inside && [act("Act out of turn…", `as ${who} `), act("Color commentary…", `as ${who} commentary good `), act("Bench", `bench ${who}`)],
      status === "benched" && act("Back from the bench", `bench ${who}`),
      role === "rival" && inside && room !== table.game.room?.id && act("Bring into the room", `meet ${who}`),
      role === "rival" && inside && lostOne && act("A player takes them over", `join ${who}`),
    ];
  }

  function item({ id, text }, { acts, beside }) {
    const handing = [act("Drop", `as ${who} drop #${id}`), beside.map((name) => act(`→ ${name}`, `as ${who} give #${id} to ${name}`))];
    return h("li", h("span", text), acts && h("div.joined", handing));
  }

  function draw(one) {
    // A question has to be seen to be answered.
    if (!one || table.game.asks) return box.close();
    box.show(
      h("div.vitals", vitals(one)),
      !table.game.over && h("div.row", rulings(one)),
      h("div.printed", one.lines.map((line) => h("p", line))),
      one.offers.length > 0 && [h("h3.label", "Shapes and powers"), offers(table, one.offers, { prefix: `as ${who} `, then })],
      one.items.length > 0 && [h("h3.label", "Carrying"), h("ul.items", one.items.map((each) => item(each, one)))],
    );
  }
  if (table.game.asks) box.show(h("div.vitals", vitals(first)), h("div.printed", first.lines.map((line) => h("p", line))));
  else draw(first);
}
