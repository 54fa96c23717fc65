// Casting a game, and going on air.

import { field, h, select } from "../common/dom.js";
import { dialog, patiently } from "../common/notices.js";
import { get, post } from "../common/server.js";
import { span, WHO_ROLLS } from "../common/words.js";
import { filledIn, linkTo, partyFields, partyIn, tick, ticked } from "./frame.js";

const RIVALS = [["table", "Off screen, by d100"], ["bots", "Bots that walk the map"]];

export async function openStart({ file, level }) {
  const { sheets } = await get("sheets");
  const onsubmit = patiently(async ({ target: form }) => {
    const cast = { ...filledIn(form), ...partyIn(form), level: file, compete: ticked(form, "compete").length > 0 };
    if (level.roster) cast.party = ticked(form, "member");
    location.hash = linkTo("game", (await post("game/start", cast)).game);
  });
  dialog("Start a game", h(
    "form.options",
    { onsubmit },
    level.roster
      ? h("fieldset.field", h("legend", "Who of the league is playing tonight?"), h("div.row", level.roster.map((name) => tick("member", name, true, name))))
      : partyFields(sheets, "Names, with commas between. A character is made up for each. With none, there are four."),
    h("div.fields", field("Dice", select({ name: "dice" }, WHO_ROLLS)), field("Rivals", select({ name: "rivals" }, RIVALS))),
    h("div.fields",
      field("Players, rivals included", h("input", { type: "number", name: "players", min: 1, placeholder: level.players })),
      !level.endless && field("Time limit", h("input", { name: "limit", placeholder: span(level.limit) })),
      level.layout === "hunt"
        ? field("The Hare", h("input", { name: "hare", placeholder: "A PC's name, or rival" }))
        : field("Teams", h("input", { type: "number", name: "teams", min: 2, placeholder: "As usual" }))),
    tick("compete", "yes", false, "The PCs compete", h("small", "each takes a turn, and has a map and a link of their own")),
    h("button.main.big", "Go on air"),
  ));
}
