// One level: its map at any time, beside its overview, a room, the forecast or the downloads.

import { fill, h, isTyping, once } from "../common/dom.js";
import { LevelMap } from "../common/map.js";
import { complain, toast } from "../common/notices.js";
import { homeLink } from "../common/programme.js";
import { notes, roomLine } from "../common/room.js";
import { get, post } from "../common/server.js";
import { counted, span } from "../common/words.js";
import { downloads } from "./downloads.js";
import { roomPanel } from "./editing.js";
import { Forecast } from "./forecast.js";
import { timeSlider } from "./slider.js";
import { openStart } from "./start.js";

const TABS = ["Overview", "Room", "Forecast", "Download"];

export async function open(page, file, signal) {
  /** What the panels share. */
  const desk = { file, level: await get("level", { level: file }), at: 0, room: null, rooms: [], signal, edit, pick, drawMap };
  const map = new LevelMap({
    tile: (name) => `level/tile/${name}`,
    hint: (room) => roomLine(room) + (tab === "Forecast" ? forecast.hint(room) : ""),
    dress: (room) => ({ here: tab === "Room" && room.id === desk.room, ...(tab === "Forecast" ? forecast.heat(room) : { stirred: slider.stirs(room) }) }),
    room: (room) => pick(room.id),
  });
  const slider = timeSlider(desk, async () => {
    await loadMap();
    if (tab === "Room" && !panel.querySelector("form")) await drawPanel(); // what is being typed stays
  });
  const forecast = new Forecast(desk);
  const [top, tabs, panel] = [h("header.top"), h("nav.tabs"), h("div#panel.room", { tabindex: 0 })];
  let [tab, picture, latest] = [TABS[0], null, null];

  function drawMap() {
    if (picture) map.show(picture);
  }

  async function loadMap() {
    picture = await get("level/map", { level: file, at: desk.at });
    desk.rooms = picture.rooms;
    drawMap();
  }

  function pick(room) {
    desk.room = room;
    const found = desk.rooms.find(({ id }) => id === room);
    if (found) map.turnTo(found.floor);
    return turnTo("Room");
  }

  function turnTo(name) {
    tab = name;
    panel.scrollTop = 0;
    drawMap();
    return drawPanel();
  }

  async function drawPanel() {
    const turn = (latest = Symbol());
    fill(tabs, TABS.map((name) => h("button", { "aria-pressed": name === tab, "data-key": name, onclick: () => turnTo(name) }, name)));
    const content = await { Overview: overview, Room: roomPanel, Forecast: () => forecast.open(), Download: downloads }[tab](desk);
    if (turn === latest) fill(panel, content);
  }

  /** Whether it was made. If it was not, the panel keeps whatever has been typed in it. */
  async function edit(change) {
    const { revision } = desk.level;
    const made = await post("level/edit", { level: file, revision, edit: change }).catch(complain);
    desk.level = await get("level", { level: file });
    if (made) toast(made.lines.join("\n"));
    if (made || revision !== desk.level.revision) await draw();
    return Boolean(made);
  }

  function draw() {
    const { level } = desk;
    const step = (verb, label) => h("button", { disabled: !level[verb], title: level[verb], "data-key": verb, onclick: once(() => edit(verb).catch(complain)) }, label);
    const length = level.endless ? "endless" : span(level.limit);
    document.title = `${level.title} · Splinter`;
    fill(
      top,
      homeLink(),
      h("div.titles", h("h1", level.title), h("small", `${level.mode} · ${counted(level.size, "room")} · ${counted(level.players, "Player")} · ${length}`)),
      h("div.joined", step("undo", "Undo edit"), step("redo", "Redo")),
      h("button.main.big", { onclick: () => openStart(desk).catch(complain), "data-key": "start" }, "Start a game"),
    );
    slider.draw();
    return loadMap().then(drawPanel);
  }

  addEventListener("keydown", (event) => {
    const undoing = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !event.repeat && !isTyping(event);
    if (undoing) top.querySelector(`[data-key=${event.shiftKey ? "redo" : "undo"}]`).click();
  }, { signal });
  fill(page, h("div.level", top, h("main.stage", map.element, slider.element), h("aside", tabs, panel)));
  await draw();
}

function overview({ level }) {
  return [
    h("p.caution", "Click a room to read, reroll or rewrite it."),
    h("p", h("b", `${level.mode}. `), level.goal),
    notes(level.notes),
    h("h3.label", "Zones"),
    notes(level.zones),
    h("small", level.options),
  ];
}
