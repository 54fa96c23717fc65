// Pan and zoom: by dragging, the wheel, two fingers or the keys. Places are in squares.

const SCALES = [1, 110]; // pixels to the square
const EDGE = 1.5; // squares of rock in sight beyond a floor
const SLIP = 5; // pixels that a click may wander
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Camera {
  x = 0;
  y = 0;
  scale = 20;
  dragged = false;

  /** `moved(byHand)` is called after each change. */
  constructor(frame, moved) {
    Object.assign(this, { frame, moved });
    const fingers = new Map();
    let travelled = 0;
    frame.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) fingers.clear();
      if (!event.button) fingers.set(event.pointerId, event);
      travelled = 0;
      this.dragged = false;
    });
    frame.addEventListener("pointermove", (event) => {
      const last = fingers.get(event.pointerId);
      if (!last || !event.buttons) return;
      fingers.set(event.pointerId, event);
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if ((travelled += Math.hypot(across, down)) < SLIP) return;
      this.dragged = true;
      frame.setPointerCapture(event.pointerId);
      const other = [...fingers.values()].find((finger) => finger !== event);
      const gap = (from) => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) || 1;
      if (other) this.zoom(gap(event) / gap(last), other);
      else this.pan(across, down);
    });
    for (const lifted of ["pointerup", "pointercancel"]) frame.addEventListener(lifted, (event) => fingers.delete(event.pointerId));
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
    }, { passive: false });
    frame.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) this.pan(...ARROWS[event.key].map((way) => way * 80));
      else if ("+=-".includes(event.key)) this.zoom(event.key === "-" ? 0.8 : 1.25);
      else return;
      event.preventDefault();
    });
  }

  get size() {
    const { width, height } = this.frame.getBoundingClientRect();
    return [width, height];
  }

  /** What is in sight, as left, top, right and bottom. */
  get window() {
    const [across, down] = this.size.map((length) => length / 2 / this.scale);
    return [this.x - across, this.y - down, this.x + across, this.y + down];
  }

  /** The scale at which a box just fits. */
  fitting([left, top, right, bottom], margin) {
    const [width, height] = this.size;
    return Math.min(width / (right - left + 2 * margin), height / (bottom - top + 2 * margin));
  }

  /** With `within`, it stays off the emptiness beyond that box where it can. */
  aim(box, scale, within = box) {
    this.scale = bounded(scale);
    [this.x, this.y] = this.size.map((length, axis) => {
      const reach = length / 2 / this.scale - EDGE;
      const [least, most] = [within[axis] + reach, within[axis + 2] - reach];
      return least > most ? (least + most) / 2 : Math.min(most, Math.max(least, (box[axis] + box[axis + 2]) / 2));
    });
    this.moved(false);
  }

  pan(across, down) {
    this.x -= across / this.scale;
    this.y -= down / this.scale;
    this.moved(true);
  }

  /** The square under the pointer stays under it. */
  zoom(factor, pointer) {
    const scale = bounded(this.scale * factor);
    if (pointer) {
      const { left, top, width, height } = this.frame.getBoundingClientRect();
      const gain = 1 / this.scale - 1 / scale;
      this.x += (pointer.clientX - left - width / 2) * gain;
      this.y += (pointer.clientY - top - height / 2) * gain;
    }
    this.scale = scale;
    this.moved(true);
  }
}

const bounded = (scale) => Math.min(SCALES[1], Math.max(SCALES[0], scale));
