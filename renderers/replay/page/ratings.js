// The viewers curve, and the reel of highlights that are marked on it.

function audience(viewers) {
  const notation = viewers < 1e6 ? "standard" : "compact";
  return viewers.toLocaleString("en-GB", { notation, compactDisplay: "long", maximumSignificantDigits: 3 });
}

class Reel {
  constructor(view, goTo) {
    this.view = view;
    this.ratings = view.ratings;
    this.end = Math.max(60, view.beats.at(-1).time);
    const items = this.ratings.highlights.map(({ beat, time, text }) => {
      const button = element("button");
      button.append(element("time", "", clock(time)), element("span", "", text));
      button.title = text;
      button.addEventListener("click", () => goTo(beat));
      const item = element("li");
      item.append(button);
      return item;
    });
    byId("reel").replaceChildren(...(items.length ? items : [element("li", "none", "Nothing worth a second look.")]));
    byId("peak").textContent = `peak ${audience(this.ratings.peak)}`;
  }

  /** The beat of the next highlight, going round to the first. */
  after(index) {
    const beats = this.ratings.highlights.map(({ beat }) => beat);
    return beats.find((beat) => beat > index) ?? beats[0] ?? index;
  }

  /** A click near a highlight's mark means that highlight. */
  beatUnder(x) {
    const away = ({ time }) => Math.abs(this.x(time) - x);
    const near = this.ratings.highlights.filter((one) => away(one) < 7).sort((one, other) => away(one) - away(other));
    return near[0]?.beat ?? beatAt(this.view, ((x - this.x(0)) / (this.x(this.end) - this.x(0))) * this.end);
  }

  x(time) {
    return 6 + ((byId("curve").clientWidth - 12) * time) / this.end;
  }

  y(viewers) {
    return 6 + (byId("curve").clientHeight - 7) * (1 - viewers / Math.max(1, this.ratings.peak));
  }

  draw(index, now) {
    const { curve, highlights, viewers } = this.ratings;
    const svg = byId("curve");
    const line = curve.map(([time, count]) => `${this.x(time)} ${this.y(count)}`).join("L");
    svg.replaceChildren();
    addShape(svg, "path", { class: "crowd", d: `M${this.x(0)} ${this.y(0)}L${line}V${this.y(0)}Z` });
    addShape(svg, "path", { class: "crest", d: `M${line}` });
    addShape(svg, "path", { class: "now", d: `M${this.x(now)} 0V${this.y(0)}` });
    for (const [place, { beat, time }] of highlights.entries()) {
      const [at, count] = curve.find(([sampled]) => sampled >= time) ?? curve.at(-1);
      addShape(svg, "circle", { class: beat === index ? "current" : "", cx: this.x(at), cy: this.y(count), r: 4 });
      byId("reel").children[place].firstChild.setAttribute("aria-current", beat === index);
    }
    const current = byId("reel").querySelector('[aria-current="true"]');
    if (current) byId("reel").scrollTop = current.offsetTop - (byId("reel").clientHeight - current.offsetHeight) / 2;
    byId("viewers").value = audience(viewers[index]);
  }
}
