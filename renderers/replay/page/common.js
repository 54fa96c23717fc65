// What every part of the page uses. A Player's words reach the page only as text, never as markup.

const game = JSON.parse(document.getElementById("game").textContent);
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en-GB");

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function addShape(svg, tag, attributes, text = "") {
  const shape = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  svg.append(shape);
}

function clock(seconds) {
  const two = (value) => String(Math.floor(value)).padStart(2, "0");
  const minutes = `${Math.floor(seconds / 3600)}:${two((seconds % 3600) / 60)}`;
  return seconds % 60 ? `${minutes}:${two(seconds % 60)}` : minutes;
}

/** The last beat that has happened by this time. */
function beatAt(view, time) {
  return Math.max(0, view.beats.findLastIndex((beat) => beat.time <= time));
}
