// What every page but the Run screen has at its top.

import { field, h } from "../common/dom.js";

const PLACES = { home: "Games and levels", new: "New level", characters: "Characters", league: "League" };

export const linkTo = (page, file = "") => `#${new URLSearchParams({ [page]: file })}`;

export function masthead(here) {
  document.title = `${PLACES[here]} · Splinter`;
  return h(
    "header.top.masthead",
    h("a.home", { href: "#" }, h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Splinter")),
    h("nav", Object.entries(PLACES).map(([page, name]) => h("a", { href: linkTo(page), "aria-current": page === here ? "page" : null }, name))),
  );
}

/** A form's filled-in fields. Numbers are numbers, and what is blank is left out. */
export function filledIn(form) {
  const given = [...form.elements].filter((one) => one.name && one.value.trim() && !["checkbox", "radio"].includes(one.type));
  return Object.fromEntries(given.map((one) => [one.name, one.type === "number" ? one.valueAsNumber : one.value.trim()]));
}

export const ticked = (form, name) => new FormData(form).getAll(name);

export const tick = (name, value, checked, ...label) => h("label.tick", h("input", { type: "checkbox", name, value, checked }), label);

export const danger = (level) =>
  h("span.pips", { role: "img", "aria-label": `Danger ${level} of 5`, title: `Danger ${level} of 5` }, [1, 2, 3, 4, 5].map((pip) => h("i", { is: { lit: pip <= level } })));

export const steps = (all) => h("ol.cards.steps", all.map(([title, text], at) => h("li.card", h("span.number", at + 1), h("h3", title), h("p.soft", text))));

export function partyFields(sheets, hint) {
  const legal = sheets.filter((sheet) => sheet.legal);
  return [
    field("Who is playing?", h("input", { name: "party", placeholder: "Ann, Bob, Cy, Dee", autocomplete: "off", autofocus: true }), hint),
    legal.length > 0 && h("fieldset.field", h("legend", "And these, with their own sheets"),
      h("div.row", legal.map((sheet) => tick("sheet", sheet.file, false, sheet.name, h("small", sheet.avatar))))),
  ];
}

export function partyIn(form) {
  const names = (filledIn(form).party ?? "").split(",").map((name) => name.trim());
  return { party: names.filter(Boolean), sheets: ticked(form, "sheet") };
}
