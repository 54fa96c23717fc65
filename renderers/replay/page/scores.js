// The standings, and the chart of each Player's score up to the present.

const STATUSES = { out: "home", dead: "dead", benched: "benched" };

function showStandings(beat, followed) {
  const rows = beat.standings.map(([who, status, score]) => {
    const player = game.cast[who];
    const row = element("tr", `${status} ${player.rival ? "rival" : ""}`);
    row.classList.toggle("followed", who === followed);
    row.dataset.who = who;
    const name = element("th");
    name.scope = "row";
    name.title = [player.name, player.rival ? "rival" : "PC", player.team].filter(Boolean).join(", ");
    name.append(element("span", "token", player.initials), element("span", "name", player.name));
    row.style.setProperty("--colour", player.colour);
    row.append(name, element("td", "status", STATUSES[status]), element("td", "", score === null ? "?" : number(score)));
    return row;
  });
  byId("standings").replaceChildren(...rows);
}

class Chart {
  constructor(svg, view) {
    this.svg = svg;
    this.end = Math.max(60, view.beats.at(-1).time);
    this.series = game.cast.map(() => []);
    let most = 1;
    for (const [index, { time, standings }] of view.beats.entries()) {
      for (const [who, status, score] of standings) {
        const last = this.series[who].at(-1);
        if (score === null || last?.dead || (!last && status === "dead" && !score)) continue;
        // The dead drop what they carry, and their line ends where it was.
        const dead = status === "dead";
        if (dead || score !== last?.score) {
          this.series[who].push({ index, time, dead, score: dead ? Math.max(score, last?.score ?? 0) : score });
        }
        most = Math.max(most, score);
      }
    }
    const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
    this.step = [1, 2, 5, 10].map((size) => size * power).find((step) => step * 4 >= most);
    this.top = Math.ceil(most / this.step) * this.step;
    this.left = 10 + 6.5 * number(this.top).length;
  }

  x(time) {
    return this.left + ((this.svg.clientWidth - this.left - 14) * time) / this.end;
  }

  y(score) {
    return 10 + (this.svg.clientHeight - 28) * (1 - score / this.top);
  }

  timeAt(x) {
    return ((x - this.left) / (this.x(this.end) - this.left)) * this.end;
  }

  add(tag, attributes, text = "") {
    addShape(this.svg, tag, attributes, text);
  }

  draw(index, now) {
    this.svg.replaceChildren();
    this.drawAxes();
    this.add("path", { class: "now", d: `M${this.x(now)} ${this.y(0)}V${this.y(this.top)}` });
    for (const [who, series] of [...this.series.entries()].reverse()) {
      const points = series.filter((point) => point.index <= index);
      if (points.length) this.drawLine(game.cast[who], points, now);
    }
  }

  drawAxes() {
    for (let score = 0; score <= this.top; score += this.step) {
      this.add("path", { class: "rule", d: `M${this.left} ${this.y(score)}H${this.x(this.end)}` });
      this.add("text", { x: this.left - 5, y: this.y(score) + 4, "text-anchor": "end" }, number(score));
    }
    const steps = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360].map((minutes) => minutes * 60);
    const gap = steps.find((step) => step * 4 >= this.end) ?? Math.ceil(this.end / 3 / 86400) * 86400;
    for (let time = 0; time <= this.end; time += gap) {
      this.add("text", { x: this.x(time), y: this.y(0) + 15, "text-anchor": "middle" }, clock(time));
    }
  }

  drawLine({ colour, rival }, points, now) {
    const last = points.at(-1);
    const [x, y] = [this.x(last.dead ? last.time : now), this.y(last.score)];
    const steps = points.map(({ time, score }) => `H${this.x(time)}V${this.y(score)}`);
    const d = `M${this.x(points[0].time)} ${this.y(points[0].score)}${steps.join("")}H${x}`;
    this.add("path", { class: rival ? "score rival" : "score", stroke: colour, d });
    if (last.dead) this.add("path", { stroke: colour, "stroke-width": 2, d: `M${x - 4} ${y - 4}l8 8m0-8l-8 8` });
    else this.add("circle", { cx: x, cy: y, r: 3, stroke: colour, fill: rival ? "#fff" : colour });
  }
}
