// A new level: a ready-made recipe fills in the form, and anything in it can be changed.

import { field, fill, h, select } from "../common/dom.js";
import { patiently } from "../common/notices.js";
import { get, post } from "../common/server.js";
import { capital, counted } from "../common/words.js";
import { danger, filledIn, linkTo, masthead, tick, ticked } from "./frame.js";

const DANGERS = ["No creatures or traps", "Gentle", "Fair", "Hard", "Cruel", "Murderous"];
const RATES = ["still", "slow", "restless", "violent"];

export async function open(page) {
  const { recipes, modes, techs } = await get("choices");
  const order = Object.keys(modes);
  recipes.sort((one, other) => order.indexOf(one.recipe.mode) - order.indexOf(other.recipe.mode) || one.recipe.rooms - other.recipe.rooms);
  const form = h("form.panel.options", { onsubmit: patiently(make), onchange: suitMode });
  const cards = recipes.map(({ name, written, recipe }) => h(
    "button.card",
    { "aria-pressed": false, onclick: ({ currentTarget }) => choose(currentTarget, { ...written, seed: name }) },
    h("span.label", modes[recipe.mode].title, danger(recipe.danger)),
    h("h3", capital(name.replaceAll("-", " ")), " ", h("small", counted(recipe.rooms, "room"))),
    h("p.soft", written.pitch),
  ));

  function choose(card, written) {
    for (const other of cards) other.ariaPressed = other === card;
    const number = (name, min, max, placeholder) => h("input", { type: "number", name, min, max, placeholder, value: written[name] });
    fill(
      form,
      h("h2", "Your level"),
      field("Seed", h("input", { name: "seed", value: written.seed, placeholder: "Blank for a surprise", autocomplete: "off" }), "Any word. The same seed and options give the same level."),
      field("Mode", select({ name: "mode" }, order.map((mode) => [mode, modes[mode].title]), written.mode), h("span#goal")),
      h("div.fields",
        field("Rooms", number("rooms", 6, 5000, 30)),
        field("Floors", number("floors", 1, 50, 1)),
        field("Players", number("players")),
        field("Time limit", h("input", { name: "limit", value: written.limit })),
        field("Teams", number("teams"))),
      h("div.fields",
        field("Danger", select({ name: "danger" }, [["", "As usual"], ...DANGERS.map((word, level) => [`${level}`, `${level}: ${word}`])], `${written.danger}`)),
        field("Shifting", select({ name: "shifts" }, [["", "As usual"], ...RATES.map((rate) => [rate, capital(rate)])], written.shifts))),
      h("fieldset.field", h("legend", "Only these tech levels"), h("div.row", techs.map((tech, level) => tick("tech", level, written.tech?.includes(level), tech)))),
      h("button.main.big", "Make the level"),
    );
    suitMode();
    if (card) form.querySelector(".main").focus();
  }

  function suitMode() {
    const { mode, players, limit, teams } = form.elements;
    const rules = modes[mode.value];
    form.querySelector("#goal").textContent = rules.goal;
    Object.assign(players, { placeholder: rules.players, min: rules.player_range[0], max: rules.player_range[1] });
    limit.placeholder = rules.limit;
    teams.parentElement.hidden = !rules.team_range;
    if (rules.team_range) teams.placeholder = rules.team_range[0];
    else teams.value = "";
  }

  async function make() {
    const recipe = { ...filledIn(form), tech: ticked(form, "tech").map(Number) };
    if (recipe.danger) recipe.danger = Number(recipe.danger);
    location.hash = linkTo("level", (await post("level/make", { recipe })).level);
  }

  choose(null, {});
  fill(page, masthead("new"), h("main.sheet.split", form, h("section", h("h2.label", "Or start from a recipe"), h("div.cards.recipes", cards))));
}
