// A level's map: tiles from the server, with rooms, tokens and squares to click laid over them.

import { Camera } from "./camera.js";
import { fill, h, s, select } from "./dom.js";
import { colourOf } from "./people.js";
import { Tiles } from "./tiles.js";

const SHRINK = 0.65; // of the usual scale, which is worth it to see the whole floor
const FAR = [5, 12]; // scales at which the numbers in the tiles are smaller than ours, and ours are not too large
const FLOOR_BUTTONS = 4; // more floors than this go in a list

export class LevelMap {
  #picture = null;
  #floor = null;
  #scene = null; // what the camera was last aimed at
  #byHand = false;
  #tokens = new Map();

  /**
   * `hooks.tile(name)` is a tile's address. The rest may be left out: `room`, `token` and `square` take a
   * click, `hint` words a room's tooltip, `dress` gives its classes, and `near` is the scale to follow at.
   */
  constructor(hooks) {
    this.hooks = hooks;
    this.whole = !hooks.near;
    this.tiles = new Tiles(hooks.tile);
    this.layers = { reserved: s("g.reserved"), rooms: s("g.rooms"), lairs: s("g.lairs"), numbers: s("g.numbers"), squares: s("g.squares"), tokens: s("g.tokens") };
    this.world = s("g.world", this.tiles.element, Object.values(this.layers));
    const frame = s("svg", { tabindex: 0, role: "application", "aria-label": "Map. Arrow keys move it; plus and minus zoom." }, this.world);
    this.camera = new Camera(frame, (byHand) => this.#moved(byHand));
    this.tools = h("div.tools");
    this.hint = h("div.hint", { hidden: true });
    this.element = h("div.map", frame, this.tools, this.hint);
    new ResizeObserver(() => this.#picture && (this.#byHand ? this.#moved(true) : this.#aim())).observe(this.element);
  }

  show(picture) {
    this.#picture = picture;
    const here = picture.rooms.find((room) => room.here);
    const scene = JSON.stringify([here?.floor, here?.outline[0], Boolean(picture.fight)]);
    const changed = scene !== this.#scene;
    this.#scene = scene;
    if (changed && here) this.#floor = here.floor;
    if (!picture.floors.some((one) => one.floor === this.#floor)) this.#floor = picture.floors[0]?.floor;
    if (changed && this.hooks.near) this.#byHand = false;
    this.#draw();
  }

  turnTo(floor) {
    if (floor === this.#floor) return;
    this.#floor = floor;
    this.#byHand = false;
    this.#draw();
  }

  frame(whole) {
    this.whole = whole;
    this.#byHand = false;
    this.#floor = (!whole && this.#picture.rooms.find((room) => room.here)?.floor) || this.#floor;
    this.#draw();
  }

  get #plan() {
    return this.#picture.floors.find((one) => one.floor === this.#floor);
  }

  #draw() {
    const { rooms, tokens = [], fight } = this.#picture;
    const onFloor = (things) => things.filter((thing) => thing.floor === this.#floor);
    this.hint.hidden = true;
    fill(this.layers.rooms, onFloor(rooms).map((room) => this.#room(room)));
    fill(this.layers.reserved, this.#plan?.reserved.map((outline) => s("polygon", { points: outline.join(" ") })));
    fill(this.layers.lairs, onFloor(rooms).map(({ lair }) =>
      lair && s("g", { is: { hostile: lair.hostile }, transform: `translate(${lair.at[0] + 0.5} ${lair.at[1] + 0.5})` },
        s("g", s("circle", { r: 0.47 }), s("text", { transform: "scale(.05)" }, `×${lair.count}`)))));
    fill(this.layers.numbers, onFloor(rooms).map(({ id, label }) =>
      label && s("g", { transform: `translate(${label[0]} ${label[1]})` }, s("g", s("circle", { r: 10 }), s("text", id)))));
    const squares = onFloor(rooms).some((room) => room.here) ? fight?.squares : null;
    fill(this.layers.squares, squares?.map(([x, y, name]) =>
      s("rect", { x: x + 0.08, y: y + 0.08, width: 0.84, height: 0.84, rx: 0.12, ...this.#handles("square", name, `Move to ${name}`) })));
    this.#place(onFloor(tokens), fight?.order.find((one) => one.up)?.name);
    this.#drawTools();
    if (this.#byHand) this.#moved(true);
    else this.#aim();
  }

  #room(room) {
    const is = { here: room.here, ...this.hooks.dress?.(room) };
    const hint = this.hooks.hint?.(room) ?? room.name;
    return s("polygon", { points: room.outline.join(" "), is, "data-room": room.id, ...this.#handles("room", room, hint) });
  }

  #handles(kind, thing, hint) {
    const press = (event) => {
      if (!this.hooks[kind]) return;
      event.preventDefault();
      if (!this.camera.dragged && event.detail < 2) this.hooks[kind](thing, event);
    };
    return {
      onclick: press,
      oncontextmenu: kind === "square" ? null : press,
      onpointerenter: () => Object.assign(this.hint, { hidden: false, textContent: hint }),
      onpointerleave: () => (this.hint.hidden = true),
    };
  }

  /** A token's element is kept, so that it slides to its new square. */
  #place(tokens, up) {
    const last = this.#tokens;
    this.#tokens = new Map(tokens.map(({ name }) => [name, last.get(name) ?? this.layers.tokens.appendChild(s("g.token"))]));
    for (const [name, element] of last) if (!this.#tokens.has(name)) element.remove();
    for (const token of tokens) {
      const [lp, most] = token.lp ?? [];
      const hint = most ? `${token.name} · ${lp} of ${most} LP` : token.name;
      const element = this.#tokens.get(token.name);
      element.style.transform = `translate(${token.at[0] + 0.5}px, ${token.at[1] + 0.5}px)`;
      fill(element, s(
        "g",
        { is: { [token.role]: true, up: token.name === up }, style: colourOf(token), "data-token": token.name, ...this.#handles("token", token, hint) },
        s("circle.halo", { r: 0.66 }),
        s("circle.disc", { r: 0.47 }),
        s("text", { transform: "scale(.05)" }, token.letters),
        lp < most && [
          s("rect.track", { x: -0.45, y: 0.36, width: 0.9, height: 0.16 }),
          s("rect.life", { x: -0.43, y: 0.39, width: 0.86 * Math.max(0, lp / most), height: 0.1 }),
        ],
      ));
    }
  }

  #drawTools() {
    const floors = this.#picture.floors.map((one) => one.floor);
    const tool = (label, name, onclick, pressed) =>
      h("button", { onclick, "aria-label": name, "aria-pressed": pressed, "data-key": name ?? label }, label);
    const list = () => select(
      { "aria-label": "Floor", "data-key": "floor", onchange: ({ target }) => this.turnTo(Number(target.value)) },
      floors.map((floor) => [floor, `Floor ${floor}`]),
      this.#floor,
    );
    const buttons = () => floors.map((floor) => tool(`Floor ${floor}`, null, () => this.turnTo(floor), floor === this.#floor));
    fill(
      this.tools,
      floors.length > 1 && h("div.joined", floors.length > FLOOR_BUTTONS ? list() : buttons()),
      h("div.joined",
        this.hooks.near && tool("Follow", null, () => this.frame(false), !this.whole),
        tool("Whole", null, () => this.frame(true), this.hooks.near && this.whole),
        tool("−", "Zoom out", () => this.camera.zoom(0.75)),
        tool("+", "Zoom in", () => this.camera.zoom(1 / 0.75))),
    );
  }

  #aim() {
    const { camera } = this;
    if (!this.#plan) return;
    const here = this.#picture.rooms.find((room) => room.here && room.floor === this.#floor);
    const near = this.hooks.near?.() ?? 30;
    const all = camera.fitting(this.#plan.box, 1.5);
    const room = here && boxOf(here.outline);
    if (here && this.#picture.fight && !this.whole) camera.aim(room, Math.min(near * 2.4, camera.fitting(room, 1.8)));
    else if (this.whole || !here || all >= near * SHRINK) camera.aim(this.#plan.box, Math.min(near * 1.8, all));
    else camera.aim(room, Math.min(near, camera.fitting(room, 2)), this.#plan.box);
  }

  #moved(byHand) {
    const { scale, window } = this.camera;
    this.#byHand = byHand;
    this.world.classList.toggle("gliding", !byHand && Boolean(this.tiles.element.querySelector(".loaded")));
    this.world.classList.toggle("far", scale > FAR[0] && scale < FAR[1]);
    this.world.classList.toggle("distant", scale <= FAR[0]);
    this.world.style.setProperty("--shrink", 1 / scale);
    this.world.style.transform = `scale(${scale}) translate(${-window[0]}px, ${-window[1]}px)`;
    this.world.style.setProperty("--pixel", `${1 / scale}px`);
    this.world.style.setProperty("--swell", Math.max(1, 17 / scale)); // tokens stay legible from afar
    if (this.#plan) this.tiles.show(this.#plan, window);
  }
}

function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
