// The audience: how many are watching, and why.

import { h, s } from "../common/dom.js";
import { complain, dialog } from "../common/notices.js";
import { badge } from "../common/people.js";
import { capital, clock, figure } from "../common/words.js";

function graph(viewers) {
  const values = viewers.length > 1 ? viewers : [...viewers, ...viewers];
  const most = Math.max(1, ...values) * 1.1;
  const points = values.map((value, at) => `${at / (values.length - 1)},${1 - value / most}`).join(" ");
  return s("svg.curve", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, s("polygon", { points: `0,1 ${points} 1,1` }), s("polyline", { points }));
}

const reason = ({ text, points }) => h("li", { title: text }, h("span.name", capital(text)), h("b", `+${figure(points)}`));

export function ratingsPanel(table) {
  const { viewers, curve, lately, goals, stars, tier } = table.game.ratings;
  const rise = curve.length > 1 ? Math.sign(curve.at(-1) - curve.at(-2)) : 0;
  const goal = ({ who, text, done, count, met }) => h("li", { title: text }, h("span.name", `${who}: ${text}`), met ? h("span.tag.good", "Met") : h("small", `${figure(done)}/${figure(count)}`));
  return h(
    "section#ratings",
    h("h3.label", "Ratings", h("span", tier)),
    h("button.viewers", { onclick: () => openRatings(table), "data-key": "ratings" },
      graph(curve), h("b", viewers), h("small", "viewers"), rise !== 0 && h("span", { is: { up: rise > 0 }, role: "img", "aria-label": rise > 0 ? "rising" : "falling" }, rise > 0 ? "▲" : "▼")),
    h("div.stars", stars.filter((one) => one.role === "pc").map((one) => h("span.bare", { title: `${one.name}'s points` }, badge(one), figure(one.points)))),
    h("ul.reasons", lately.toReversed().map(reason), goals.map(goal)),
  );
}

export async function openRatings(table) {
  const whole = await table.ask("ratings").catch(complain);
  if (!whole) return;
  const { viewers, curve } = table.game.ratings;
  const most = Math.max(1, ...whole.stars.map((one) => one.points));
  const star = (one) => h(
    "li",
    { style: { "--share": one.points / most } },
    h("span.bare", badge(one), h("span.name", one.name)), h("i"), h("b", figure(one.points)), h("span.gp", `+${figure(one.fame)} Fame`),
    h("small", Object.entries(one.kinds).filter(([, points]) => points).map(([kind, points]) => `${capital(kind)} ${figure(points)}`).join(" · "), one.goal && h("p", one.goal)),
  );
  dialog(
    "Ratings",
    h("div.viewers.large", graph(curve), h("b", viewers), h("small", `viewers. The peak was ${whole.peak}.`)),
    h("ol.billing", whole.stars.map(star)),
    whole.highlights.length > 0 && [
      h("h3.label", "Highlights"),
      h("ol.shifts", whole.highlights.map(({ time, text, points }) => h("li", h("time", clock(time - (time % 60))), h("span", capital(text)), h("b", `+${figure(points)}`)))),
    ],
  );
}
