// The top of the Run screen: the clock, the next shift, and undo.

import { h, once } from "../common/dom.js";
import { clockFace, homeLink, tally } from "../common/programme.js";
import { clock, span } from "../common/words.js";
import { openHelp } from "./help.js";
import { openLinks } from "./links.js";
import { openShifts } from "./rulings.js";

export function topBar(table) {
  const { game } = table;
  const step = (verb, key, what) => h(
    `button#${verb.toLowerCase()}`,
    { disabled: !what, title: what && `${verb}: ${what}`, "aria-keyshortcuts": key, "data-key": verb, onclick: once(() => table.play(verb.toLowerCase())) },
    h("kbd", { "aria-hidden": true }, key), verb,
  );
  return [
    homeLink(),
    tally(game, table.lineIsUp),
    h("div.titles", h("h1", game.title), h("small", { title: game.goal }, `${game.mode} · ${clock(game.time)}${game.endless ? "" : ` of ${clock(game.limit)}`} · ${game.ratings.viewers} viewers`)),
    clockFace(game),
    !game.over && nextShift(table),
    h("div.row.keys",
      h("div.joined", step("Undo", "u", game.undo), step("Redo", "y", game.redo)),
      h("button", { onclick: () => openLinks(table), "data-key": "links" }, "Players' view"),
      h("button", { onclick: openHelp, "aria-label": "Help", "aria-keyshortcuts": "?", "data-key": "help" }, "?")),
  ];
}

function nextShift(table) {
  const { shifts, time } = table.game;
  const together = shifts.filter((shift) => shift.time === shifts[0].time);
  const next = together.find((shift) => shift.here) ?? together[0];
  if (!next) return h("div.next-shift", h("small", "No more shifts"));
  const more = together.length > 1 && ` · and ${together.length - 1} more`;
  return h(
    "button.next-shift",
    { is: { here: next.here }, onclick: () => openShifts(table), title: next.text, "data-key": "shifts" },
    h("small", `Shift ${next.here ? "here " : ""}in ${span(next.time - time)}`, more),
    h("span", next.text),
  );
}

export function timeline({ time, limit, shifts, endless }) {
  if (endless) return null;
  const at = (moment) => ({ "--at": Math.min(1, moment / limit) });
  return [h("i.spent", { style: at(time) }), shifts.map((shift) => h("i.tick", { is: { here: shift.here }, style: at(shift.time) }))];
}
