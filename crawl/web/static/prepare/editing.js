// A room of a level that is being prepared: to read, reroll or rewrite.

import { field, fill, h, select } from "../common/dom.js";
import { complain, patiently } from "../common/notices.js";
import { notes, readOut, roomTitle } from "../common/room.js";
import { get } from "../common/server.js";
import { capital } from "../common/words.js";

const STOCK = ["creature", "treasure", "trap"];
const DOORS = [["open", "No door"], ["door", "Door"], ["locked", "Locked door"], ["secret", "Secret door"], ["rubble", "Rubble"]];

export async function roomPanel(desk) {
  const named = desk.rooms.toSorted((one, other) => one.id - other.id).map(({ id, name }) => [id, `${id} ${name}`]);
  const picker = select({ "aria-label": "Room", "data-key": "room", onchange: ({ target }) => desk.pick(Number(target.value)) }, [["", "Choose a room…"], ...named], desk.room);
  if (!desk.room) return [picker, h("p.soft", "Or click one on the map.")];
  let room;
  try {
    room = await get("level/room", { level: desk.file, at: desk.at, room: desk.room });
  } catch (error) {
    return [picker, h("p.caution", error.message)];
  }
  const card = h("div.room");
  const change = (label, edit, name) =>
    h("button", { "aria-label": name, "data-key": name ?? label, onclick: patiently(() => desk.edit({ room: room.id, ...edit })) }, label);
  const stock = (part) => h("div.joined", room.stock.includes(part)
    ? [change(`New ${part}`, { edit: "reroll", part }), change("×", { edit: "clear", part }, `Remove the ${part}`)]
    : change(`Add ${part}`, { edit: "reroll", part }));
  const read = () => fill(
    card,
    roomTitle(room),
    h("div.row.edits",
      change("Reroll the room", { edit: "reroll" }),
      change("New words", { edit: "reroll", part: "text" }),
      h("button", { onclick: () => fill(card, rewriting(desk, room, read)).querySelector("input").focus() }, "Rewrite…"),
      h("button", { onclick: () => fill(card, doors(desk, room, named, read)).querySelector("select").focus() }, "Doors…")),
    h("div.row.edits", STOCK.map(stock)),
    readOut(room.description),
    notes(room.notes),
  );
  return [picker, read()];
}

function rewriting(desk, { id, words }, back) {
  const onsubmit = patiently(({ target }) => {
    const changed = [...new FormData(target)].filter(([name, text]) => text !== words[name]);
    return changed.length ? desk.edit({ edit: "rewrite", room: id, ...Object.fromEntries(changed) }) : Promise.resolve(back());
  });
  return h(
    "form.options",
    { onsubmit },
    field("Name", h("input", { name: "name", value: words.name, required: true })),
    field("To read out", h("textarea", { name: "description", rows: 8 }, words.description)),
    field("For you alone", h("textarea", { name: "note", rows: 5 }, words.note)),
    h("div.row", h("button.main", "Save"), h("button", { type: "button", onclick: back }, "Cancel")),
  );
}

function doors(desk, room, named, back) {
  const way = ({ to, kind }) => {
    const rooms = [room.id, to];
    const onchange = async ({ target }) => {
      if (!(await desk.edit({ edit: "change-door", rooms, kind: target.value }).catch(complain))) target.value = kind;
    };
    const kinds = kind === "stairs" ? [[kind, capital(kind)]] : DOORS;
    return h("div.row", field(`To room ${to}`, select({ onchange }, kinds, kind)), h("button", { onclick: patiently(() => desk.edit({ edit: "remove-door", rooms })) }, "Wall it up"));
  };
  const beyond = select({}, named.filter(([id]) => id !== room.id && !room.doors.some(({ to }) => to === id)));
  return h(
    "div.options.doors",
    roomTitle(room),
    room.doors.map(way),
    h("div.row", field("A new door to", beyond), h("button", { onclick: patiently(() => desk.edit({ edit: "add-door", rooms: [room.id, Number(beyond.value)] })) }, "Dig it")),
    h("div.row", h("button", { onclick: patiently(() => desk.edit({ edit: "move-port", to: room.id })) }, "Move the Exit Port here"), h("button", { onclick: back }, "Back")),
  );
}
