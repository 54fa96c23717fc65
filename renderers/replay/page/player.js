// The controls: which view, which beat, and whether time is running.

const WALK = 450; // milliseconds, as are these
const PAUSE = 200;
const A_LINE = 330;
const LONGEST_PAUSE = 2600;
const LEGIBLE = 9; // pixels to the square, below which the page opens in close-up
const LEAP = 10; // beats

class Player {
  constructor(pictures) {
    this.map = new MapView(byId("map"), pictures);
    this.calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.closeUp = false;
    this.followed = null;
    this.index = 0;
    this.setPlaying(false);
    this.setView(game.views[0]);
    this.setCloseUp(this.map.zoom < LEGIBLE);
  }

  get last() {
    return this.view.beats.length - 1;
  }

  get speed() {
    return Number(byId("speed").value);
  }

  setView(view) {
    if (view === this.view) return;
    this.index &&= beatAt(view, this.view.beats[this.index].time);
    this.view = view;
    this.chart = new Chart(byId("chart"), view);
    this.reel = new Reel(view, (beat) => this.seek(beat));
    writeStory(view, (beat) => this.seek(beat));
    markTimeline(view);
    byId("timeline").max = this.last;
    for (const [place, button] of document.querySelectorAll("#views button").entries()) {
      button.setAttribute("aria-pressed", game.views[place] === view);
    }
    this.show(this.index);
  }

  setCloseUp(closeUp) {
    this.closeUp = closeUp;
    byId("whole").setAttribute("aria-pressed", !closeUp);
    byId("close-up").setAttribute("aria-pressed", closeUp);
    this.draw();
  }

  /** Keep the map on one Player. Choosing them again lets go. */
  follow(who) {
    this.followed = who === this.followed || who >= game.cast.length ? null : who;
    if (this.followed !== null) this.setCloseUp(true);
    this.show(this.index);
  }

  floorOf(beat) {
    return (beat.figures.find((figure) => figure.who === this.followed) ?? beat).floor;
  }

  setFloor(floor) {
    this.floor = floor;
    const floors = Object.keys(this.view.sizes).map(Number);
    const holder = byId("floors");
    if (this.tabsOf !== this.view) {
      this.tabsOf = this.view;
      const tabs = floors.map((each) => {
        const tab = element("button", "", `Floor ${each}`);
        tab.addEventListener("click", () => this.setFloor(each));
        return tab;
      });
      holder.replaceChildren(...(floors.length > 1 ? tabs : []));
    }
    for (const [place, tab] of [...holder.children].entries()) tab.setAttribute("aria-pressed", floors[place] === floor);
    const current = holder.children[floors.indexOf(floor)];
    if (current) holder.scrollLeft = current.offsetLeft - (holder.clientWidth - current.offsetWidth) / 2;
    this.draw();
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.playing = playing;
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    if (playing) this.show(this.index === this.last ? 0 : this.index + 1);
  }

  seek(index) {
    this.setPlaying(false);
    this.show(Math.max(0, Math.min(this.last, index)));
  }

  show(index) {
    const beat = this.view.beats[index];
    const stepped = index === this.index + 1;
    const moving = stepped && !this.calm && beat.legs.length + beat.patches.length > 0;
    // A floor that the viewer has picked stays until the action moves to another.
    const keepFloor = stepped && this.floorOf(beat) === this.floorOf(this.view.beats[this.index]);
    this.index = index;
    this.arrival = performance.now() + (moving ? WALK / this.speed : 0);
    byId("clock").value = clock(beat.time);
    byId("timeline").value = index;
    byId("timeline").setAttribute("aria-valuetext", clock(beat.time));
    showStandings(beat, this.followed);
    followStory(index);
    this.chart.draw(index, beat.time);
    this.reel.draw(index, beat.time);
    this.setFloor(keepFloor ? this.floor : this.floorOf(beat));
    clearTimeout(this.timer);
    if (index === this.last) this.setPlaying(false);
    if (this.playing) {
      const reading = Math.min(LONGEST_PAUSE, PAUSE + A_LINE * beat.lines.length + WALK * moving);
      this.timer = setTimeout(() => this.show(index + 1), reading / this.speed);
    }
  }

  draw() {
    const left = Math.max(0, Math.min(1, ((this.arrival - performance.now()) * this.speed) / WALK));
    const { view, index, floor, closeUp, followed } = this;
    this.map.draw({ view, index, floor, closeUp, followed, share: (1 + Math.cos(left * Math.PI)) / 2 });
    cancelAnimationFrame(this.request);
    if (left) this.request = requestAnimationFrame(() => this.draw());
  }
}

function listen(player) {
  const step = (by) => () => player.seek(player.index + by);
  const keys = {
    " ": () => player.setPlaying(!player.playing),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    PageUp: step(-LEAP),
    PageDown: step(LEAP),
    Home: () => player.seek(0),
    End: () => player.seek(player.last),
    v: () => player.setView(game.views[(game.views.indexOf(player.view) + 1) % game.views.length]),
    f: () => player.follow((player.followed ?? -1) + 1),
    h: () => player.seek(player.reel.after(player.index)),
    z: () => player.setCloseUp(!player.closeUp),
  };
  const buttons = {
    play: keys[" "],
    back: keys.ArrowLeft,
    forward: keys.ArrowRight,
    whole: () => player.setCloseUp(false),
    "close-up": () => player.setCloseUp(true),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  for (const [place, button] of document.querySelectorAll("#views button").entries()) {
    button.addEventListener("click", () => player.setView(game.views[place]));
  }
  // A button that was clicked gives up the focus, so that the space bar goes on meaning play.
  document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    const taken = event.target.matches(event.key === " " ? "button, select" : "select");
    if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  byId("timeline").addEventListener("input", (event) => player.seek(Number(event.target.value)));
  byId("standings").addEventListener("pointerup", (event) => player.follow(Number(event.target.closest("tr").dataset.who)));
  byId("chart").addEventListener("click", (event) => {
    const x = event.clientX - byId("chart").getBoundingClientRect().left;
    player.seek(beatAt(player.view, player.chart.timeAt(x)));
  });
  byId("curve").addEventListener("click", (event) => {
    player.seek(player.reel.beatUnder(event.clientX - byId("curve").getBoundingClientRect().left));
  });
  addEventListener("resize", () => player.show(player.index));
}

function load(data) {
  return new Promise((loaded) => {
    const picture = new Image();
    picture.addEventListener("load", () => loaded(picture));
    picture.src = `data:image/png;base64,${data}`;
  });
}

byId("limit").textContent = `of ${clock(game.limit)}`;
Promise.all(game.pictures.map(load)).then((pictures) => listen(new Player(pictures)));
