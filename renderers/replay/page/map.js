// The map: a floor built up from its patches, with trails and tokens over it. Places are in squares.

const CREATURES = -1;
const CLOSE_UP = 24; // squares across
const FRESH_LEGS = 3;
const mix = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);
const apart = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** The first `share` of a path, by length. */
function partOf(path, share) {
  const steps = path.slice(1).map((point, index) => apart(path[index], point));
  let left = share * steps.reduce((sum, step) => sum + step, 0);
  for (const [index, step] of steps.entries()) {
    if (left < step) return [...path.slice(0, index + 1), mix(path[index], path[index + 1], left / step)];
    left -= step;
  }
  return path;
}

class MapView {
  constructor(canvas, pictures) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.pictures = pictures;
    this.ground = document.createElement("canvas");
    this.laid = {};
  }

  /** Draw the way from the beat before to this one. A `share` of 1 is the beat itself. */
  draw({ view, index, floor, closeUp, followed, share }) {
    const beat = view.beats[index];
    const here = (thing) => thing.floor === floor;
    const frame = [0, 0, ...(view.sizes[floor] ?? [1, 1])];
    const figures = this.figuresAt(view, index, floor, share);
    this.aim(frame, closeUp && this.subject(view, index, floor, followed, share));
    this.lay(view, floor, frame, share < 1 ? index - 1 : index);
    this.place(this.pen, this.ground, frame);
    if (share < 1) {
      this.pen.globalAlpha = share;
      for (const patch of beat.patches.filter(here)) this.place(this.pen, this.pictures[patch.picture], patch.box);
      this.pen.globalAlpha = 1;
    }
    this.drawTrails(view, index, floor, share);
    for (const { box } of beat.stirred.filter(here)) this.drawShift(box);
    for (const { at } of beat.fights.filter(here)) this.drawFight(at, share);
    for (const figure of figures) this.drawToken(figure);
  }

  /** Bring the floor's picture up to a beat, from the start if time has run backwards. */
  lay(view, floor, [, , width, height], index) {
    const pen = this.ground.getContext("2d");
    if (this.laid.view !== view || this.laid.floor !== floor || this.laid.index > index) {
      this.ground.width = width * view.scale;
      this.ground.height = height * view.scale;
      pen.scale(view.scale, view.scale);
      this.laid = { view, floor, index: -1 };
    }
    for (const beat of view.beats.slice(this.laid.index + 1, index + 1)) {
      for (const patch of beat.patches) {
        if (patch.floor === floor) this.place(pen, this.pictures[patch.picture], patch.box);
      }
    }
    this.laid.index = index;
  }

  place(pen, picture, [left, top, right, bottom]) {
    pen.drawImage(picture, left, top, right - left, bottom - top);
  }

  /** Clear the canvas, and fit the whole floor or the part round a point. */
  aim([left, top, right, bottom], point) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const fitting = Math.min(width / (right - left), height / (bottom - top), 40);
    this.zoom = point ? Math.max(fitting, Math.min(width, height) / CLOSE_UP) : fitting;
    this.radius = Math.max(9, Math.min(17, this.zoom * 0.72)) / this.zoom;
    const within = (value, low, high, half) =>
      high - low <= 2 * half ? (low + high) / 2 : Math.max(low + half, Math.min(high - half, value));
    const x = within(point?.[0], left, right, width / 2 / this.zoom + 1e-6);
    const y = within(point?.[1], top, bottom, height / 2 / this.zoom + 1e-6);
    const unit = this.zoom * devicePixelRatio;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.pen.setTransform(unit, 0, 0, unit, this.canvas.width / 2 - x * unit, this.canvas.height / 2 - y * unit);
    Object.assign(this.pen, { imageSmoothingQuality: "high", lineCap: "round", lineJoin: "round" });
  }

  /** What a close-up follows: the chosen Player, a fight, the first PC alive, or whoever was last here. */
  subject(view, index, floor, followed, share) {
    const pointAt = (last) => {
      for (let at = last; at >= 0; at--) {
        const { fights, figures } = view.beats[at];
        const alive = figures.filter((figure) => !figure.dead && figure.who !== CREATURES);
        const pcs = alive.filter((figure) => !game.cast[figure.who].rival);
        const chosen = figures.filter((figure) => figure.who === followed);
        const found = [...chosen, ...fights, ...pcs, ...alive].find((thing) => thing.floor === floor);
        if (found) return found.at;
      }
      return null;
    };
    const point = pointAt(index);
    return point && mix(pointAt(index - 1) ?? point, point, share);
  }

  figuresAt(view, index, floor, share) {
    const beat = view.beats[index];
    const before = share < 1 ? view.beats[index - 1].figures : [];
    return beat.figures.filter((figure) => figure.floor === floor).map((figure) => {
      const legs = beat.legs.filter((leg) => leg.floor === floor && leg.who.includes(figure.who));
      const was = before.find((old) => old.who === figure.who && (legs.length || !apart(old.at, figure.at)));
      if (!was) return figure;
      const start = was.floor === floor ? [was.at] : [];
      const at = partOf([...start, ...legs.flatMap((leg) => leg.path), figure.at], share).at(-1);
      return { ...figure, at, nudge: mix(was.nudge, figure.nudge, share) };
    });
  }

  /** Newest first, so that each way is drawn once however often it was walked. */
  drawTrails(view, index, floor, share) {
    const counts = new Map();
    const trails = new Map();
    for (let at = index; at >= 0; at--) {
      for (const { who: [leader], path, floor: where } of view.beats[at].legs.toReversed()) {
        counts.set(leader, (counts.get(leader) ?? 0) + 1);
        const key = String(path);
        if (where !== floor || trails.has(key)) continue;
        const fresh = counts.get(leader) <= FRESH_LEGS;
        trails.set(key, { leader, fresh, path: at === index ? partOf(path, share) : path });
      }
    }
    for (const { leader, fresh, path } of [...trails.values()].reverse()) {
      this.pen.globalAlpha = fresh ? 0.9 : 0.35;
      this.pen.beginPath();
      for (const point of path) this.pen.lineTo(...point);
      this.outline(game.cast[leader].colour, fresh ? 4 : 2);
    }
    this.pen.globalAlpha = 1;
  }

  drawShift([left, top, right, bottom]) {
    this.pen.beginPath();
    this.pen.roundRect(left - 0.6, top - 0.6, right - left + 1.2, bottom - top + 1.2, 0.8);
    this.wash("#6c4cc41c");
    this.outline("#6c4cc4", 4);
  }

  drawFight(at, share) {
    this.disc(at, this.radius * (4.6 - 0.8 * share));
    this.wash("#cc3e1426");
    this.outline("#cc3e14", 3);
  }

  drawToken({ who, at, nudge, dead, heads }) {
    const { pen, radius } = this;
    const [x, y] = at.map((value, axis) => value + nudge[axis] * radius);
    const player = who === CREATURES ? { initials: `×${heads}`, colour: "#18161c" } : game.cast[who];
    const [rim, fill, ink] = dead
      ? ["#8d8a93", "#d9d8da", "#55525b"]
      : player.rival ? [player.colour, "#fff", player.colour] : [player.colour, player.colour, "#fff"];
    for (const [size, colour] of [[1.12, "#fff"], [1, rim], [0.8, fill]]) {
      this.disc([x, y], radius * size);
      this.wash(colour);
    }
    pen.save();
    pen.translate(x, y);
    pen.scale(radius / 20, radius / 20); // a font of less than a pixel would be rounded
    Object.assign(pen, { font: "700 19px system-ui, sans-serif", textAlign: "center", fillStyle: ink });
    pen.fillText(player.initials, 0, 7, 28);
    pen.rotate(-Math.PI / 4);
    if (dead) pen.fillRect(-19, -1, 38, 2);
    pen.restore();
  }

  disc([x, y], radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  wash(colour) {
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  outline(colour, pixels) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: pixels / this.zoom });
    this.pen.stroke();
  }
}
