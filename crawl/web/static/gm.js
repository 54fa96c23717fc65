// The GM's pages. The address says which is open, so a reload comes back to the same place.

import { fill, h } from "./common/dom.js";
import { offAir } from "./common/notices.js";

const PAGES = {
  game: () => import("./run/page.js"),
  level: () => import("./prepare/level.js"),
  new: () => import("./prepare/recipes.js"),
  characters: () => import("./prepare/characters.js"),
  league: () => import("./prepare/league.js"),
  home: () => import("./prepare/home.js"),
};

let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [[name, value] = []] = new URLSearchParams(location.hash.slice(1));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A page of its own, so that one which is slow to load cannot draw over the next.
  const page = h("div#page");
  document.getElementById("page").replaceWith(page);
  try {
    const { open } = await (Object.hasOwn(PAGES, name) ? PAGES[name] : PAGES.home)();
    if (!signal.aborted) await open(page, value, signal);
  } catch (error) {
    const ways = [h("button", { onclick: () => location.reload() }, "Try again"), h("a.button", { href: "#" }, "All games and levels")];
    fill(page, offAir("That cannot be opened", error.message, ways));
  }
}

addEventListener("hashchange", route);
route();
