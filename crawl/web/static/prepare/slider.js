// The time slider, which runs a level through its timetable.

import { fill, h } from "../common/dom.js";
import { complain } from "../common/notices.js";
import { clock, counted } from "../common/words.js";

const PACE = 1400; // milliseconds for each shift, when it plays by itself

export function timeSlider(desk, load) {
  const input = h("input#time", { type: "range", min: 0, step: 60, value: 0, "aria-label": "Game time", oninput: () => stop(go(input.valueAsNumber)) });
  const [face, ticks, told] = [h("b"), h("div.ticks"), h("div.told")];
  const times = () => [0, ...desk.level.shifts.map((shift) => shift.time)];
  const [before, after] = [() => times().findLast((time) => time < desk.at), () => times().find((time) => time > desk.at)];
  const play = h("button.play", { onclick: () => (timer ? stop() : start()) }, "Play");
  const step = (label, name, target) => h("button", { "aria-label": name, title: name, onclick: () => stop(go(target() ?? desk.at)) }, label);
  let [timer, loading, loaded] = [null, false, 0];

  const latest = () => {
    const time = times().findLast((each) => each <= desk.at);
    return desk.level.shifts.filter((shift) => shift.time === time);
  };

  /** However fast it is dragged, one moment is fetched at a time, and the last is never skipped. */
  async function go(time) {
    desk.at = time;
    draw();
    if (loading) return;
    loading = true;
    while (loaded !== desk.at) {
      loaded = desk.at;
      await load().catch(complain);
    }
    loading = false;
  }

  function start() {
    go(after() ?? 0);
    timer = setInterval(() => (after() ? go(after()) : stop()), PACE);
    play.textContent = "Pause";
  }

  function stop() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }

  function draw() {
    const { shifts, until } = desk.level;
    const cancel = ({ id }) => h("button.quiet", { onclick: ({ detail }) => detail > 1 || desk.edit({ edit: "cancel-shift", shift: id }).catch(complain) }, "Cancel it");
    Object.assign(input, { max: until, value: desk.at, ariaValueText: clock(desk.at) });
    face.textContent = clock(desk.at);
    fill(ticks, times().slice(1).map((time) => h("i", { style: { "--at": time / until } })));
    const lines = latest().map((shift) => h("p", h("time", clock(shift.time)), shift.text, cancel(shift)));
    fill(told, lines.length ? lines : h("p.soft", shifts.length ? `Drag the slider to watch the level shift: ${counted(shifts.length, "shift")} in all.` : "This level keeps still."));
  }

  desk.signal.addEventListener("abort", stop);
  const element = h(
    "div.slider",
    h("div.controls", h("div.joined", step("‹", "The shift before", before), play, step("›", "The next shift", after)), h("span.clock", face), h("div.track", input, ticks)),
    told,
  );
  return { element, draw, stirs: (room) => latest().some((shift) => shift.rooms.includes(room.id)) };
}
