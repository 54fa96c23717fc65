// Players and creatures, as both screens show them.

import { h } from "./dom.js";
import { figure } from "./words.js";

const COLOURS = ["#5cc2ff", "#ffc857", "#63dba4", "#ff9ad1", "#b9a5ff", "#ff9d66", "#6fe3e1", "#cfe06a"];
const TEAMS = { red: "#ff8a80", blue: "#74b9ff", green: "#63dba4", gold: "#ffc857", violet: "#b9a5ff", silver: "#b8c2d4", black: "#8d97ab", white: "#ffffff" };
const STATUS = { out: "Home", dead: "Dead", benched: "On the bench" };

export function colourOf({ colour, team }) {
  return colour === null ? {} : { "--who": TEAMS[team?.toLowerCase()] ?? COLOURS[colour % COLOURS.length] };
}

/** A PC's is solid, a rival's hollow and a creature's black. */
export const badge = (one) => h("span.badge", { is: { [one.role]: true }, style: colourOf(one), "aria-hidden": true }, one.letters);

export function gauge(label, [now, most]) {
  const share = most ? Math.min(1, Math.max(0, now / most)) : 0;
  const grave = label === "Load" ? now > most : label === "LP" && share <= 1 / 3;
  return h(
    "span.gauge",
    { is: { [label.toLowerCase()]: true, grave }, style: { "--share": share } },
    h("span", h("small", label), " ", h("b", now), h("small", `/${most}`)),
    h("i"),
  );
}

export function vitals(one) {
  const inside = one.status === "inside";
  return [
    h("span.who", badge(one), h("b.name", one.name), h("small.shape", inside ? one.shape : STATUS[one.status]), one.gp > 0 && h("span.gp", `${figure(one.gp)} GP`)),
    inside && h("span.gauges", gauge("LP", one.lp), gauge("TP", one.tp), gauge("Load", one.load)),
    inside && one.states.length > 0 && h("span.states", one.states.map((state) => h("span.tag.warn", state))),
  ];
}

/** `onPick`, if given, makes each name a button. */
export function standings({ standings: rows, unit }, onPick) {
  return h("ol.standings", rows.map((one) => {
    const name = [badge(one), h("span.name", one.name), one.team && h("small", one.team)];
    return h(
      "li",
      { is: { [one.status]: true, ours: one.role === "pc" }, title: one.fate },
      onPick ? h("button.bare", { onclick: () => onPick(one.name), "data-key": one.name }, name) : h("span.bare", name),
      one.status in STATUS && h("span.tag", { is: { good: one.status === "out" } }, STATUS[one.status]),
      one.waiting && h("span.tag", "At port"),
      one.seat && h("span.tag.seat", "Seat"),
      unit && h("span.score", one.score === null ? "?" : figure(one.score)),
    );
  }));
}

export function turnOrder(fight, onPick) {
  const chip = (one) => [badge(one), h("span.name", one.name), one.lp && h("small", `${one.lp[0]} LP`)];
  return [
    h("span.turn", "Fight", h("b", `Turn ${fight.turn}`)),
    h("ol", { "aria-label": "Turn order", is: { crowded: fight.order.length > 5 } }, fight.order.map((one) => h(
      "li",
      { is: { up: one.up, done: one.done }, title: one.name, "aria-current": one.up ? "step" : null },
      onPick ? h("button.bare", { onclick: () => onPick(one.name), "aria-label": one.name }, chip(one)) : h("span.bare", chip(one)),
    ))),
  ];
}
