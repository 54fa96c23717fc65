// Making elements. Whatever is given as a string becomes text, and never markup.

const SVG = "http://www.w3.org/2000/svg";

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(make, selector, children) {
  const [, tag, id, classes] = selector.match(/^(\w+)(?:#([\w-]+))?(.*)$/);
  const element = make(tag);
  const given = children[0]?.constructor === Object ? children.shift() : {};
  const { is = {}, style = {}, ...attributes } = given;
  if (id) element.id = id;
  const states = Object.keys(is).filter((name) => is[name]);
  element.classList.add(...[...classes.split("."), ...states].filter(Boolean));
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** `h("p#id.class", { is: { classIf: true }, onclick }, ...children)`. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);
export const s = (selector, ...rest) => build((tag) => document.createElementNS(SVG, tag), selector, rest);

/** Replace what is in an element. The keyboard stays on the control with the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

/** A click handler that ignores the second half of a double click. */
export const once = (handle) => (event) => event.detail > 1 || handle(event);

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

/** `choices` are [value, label]. */
export const select = (attributes, choices, chosen) =>
  h("select", attributes, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

export const isTyping = (event) => event.target.matches("input:not([type=checkbox], [type=range]), textarea, select");
