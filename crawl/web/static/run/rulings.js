// The GM's word: outcomes to declare, who rolls, and the timetable of shifts.

import { h } from "../common/dom.js";
import { dialog } from "../common/notices.js";
import { clock, WHO_ROLLS } from "../common/words.js";

export function openRulings(table) {
  const then = () => box.close();
  const topic = (title, buttons) => [h("h3.label", title), h("div.row", buttons)];
  const dice = WHO_ROLLS.map(([who, label]) =>
    Object.assign(table.button({ label, command: `dice ${who}` }, { then }), { ariaPressed: who === table.game.dice }));
  const box = dialog(
    "Your word is final",
    topic("Dice", h("div.joined", dice)),
    Object.entries(table.game.rulings).map(([title, actions]) => topic(title, actions.map((action) => table.button(action, { then })))),
    h("p.soft", "To hurt, heal or kill someone, click their name or token. To open a lock without a roll, use Open on its exit."),
  );
}

export function openShifts(table) {
  const row = ({ id, time, text, here }) => h(
    "li",
    { is: { here } },
    h("time", clock(time)),
    h("span", text),
    h("div.joined", [["Now", `force ${id}`], ["+30m", `delay ${id} 30m`], ["Cancel", `cancel ${id}`]].map(([label, words]) =>
      table.button({ label, command: `shift ${words}` }, { then: draw }))),
  );
  const box = dialog("The shifts to come");
  const draw = () => box.show(h("ol.shifts", table.game.shifts.map(row)));
  draw();
}
