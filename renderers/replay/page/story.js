// The story, an item to a beat, and the marks over the timeline.

function writeStory(view, goTo) {
  let stamped = null;
  const items = view.beats.map((beat, index) => {
    const item = element("li");
    for (const [time, text, tone] of beat.lines) {
      const line = element("p", tone, text);
      if (time !== stamped) line.prepend(element("time", "", clock(time)));
      stamped = time;
      item.append(line);
    }
    item.addEventListener("click", () => goTo(index));
    return item;
  });
  byId("story").replaceChildren(...items);
}

/** Only the story scrolls: on a phone, the page must stay where its reader left it. */
function followStory(index) {
  const story = byId("story");
  const item = story.children[index];
  story.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.setAttribute("aria-current", "step");
  story.scrollTop = item.offsetTop - Math.max(0, 0.8 * (story.clientHeight - item.offsetHeight));
}

function markTimeline({ beats }) {
  const deaths = (beat) => beat.standings.filter(([, status]) => status === "dead").length;
  const marks = beats.slice(1).flatMap((beat, last) => {
    const kinds = {
      shift: beat.stirred.length,
      fight: beat.fights.length > beats[last].fights.length,
      death: deaths(beat) > deaths(beats[last]),
    };
    return Object.keys(kinds).filter((kind) => kinds[kind]).map((kind) => {
      const mark = element("i", kind);
      mark.title = `A ${kind} at ${clock(beat.time)}`;
      mark.style.left = `${(100 * (last + 1)) / (beats.length - 1)}%`;
      return mark;
    });
  });
  byId("marks").replaceChildren(...marks);
}
