// What frames the show on both screens: the tally light, the clock, the story and the final caption.

import { fill, h } from "./dom.js";
import { clock, countdown, listed } from "./words.js";

export const homeLink = () =>
  h("a.home", { href: "#", "aria-label": "All games and levels", title: "All games and levels" }, h("img", { src: "/static/icon.svg", alt: "" }));

export function tally(game, lineIsUp) {
  const [state, word] = !lineIsUp ? ["lost", "No signal"] : game.over ? ["final", "Final"] : ["live", "Live"];
  return h("span.tally", { is: { [state]: true } }, word);
}

export function clockFace({ time, limit, over, endless }) {
  const up = over || endless;
  const late = !up && limit - time <= limit / 8;
  return h("span.clock", { is: { late } }, h("b", countdown(up ? time : limit - time)), h("small", up ? "played" : "left"));
}

export function verdict({ winners }) {
  return [h("small", "The show is over"), h("h2", winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}` : "Nobody gets out")];
}

export function storyList() {
  const list = h("ol#story.story", { tabindex: 0, "aria-label": "The story so far" });
  new ResizeObserver(() => (list.scrollTop = list.scrollHeight)).observe(list);
  return list;
}

/** The time is written only where it changes. What the last command brought is lit. */
export function tellStory(list, lines) {
  const latest = lines.findLastIndex((line) => line.tone === "command");
  let last = null;
  fill(list, lines.map(({ text, tone, secret, time = last }, at) => {
    const stamp = time !== last && clock(time);
    last = time;
    return h("li", { is: { [tone]: true, secret, old: at < latest } }, h("time", stamp), h("span", text));
  }));
  list.scrollTop = list.scrollHeight;
}

/** Lines as the table prompt would print them. */
export const printed = (lines) => h("div.printed", lines.map(({ text, tone }) => h("p", { is: { [tone]: true } }, text)));
