// What interrupts: passing notices, dialogs, and a page that has nothing to show.

import { fill, h } from "./dom.js";

const LINGER = { news: 3500, trouble: 12_000 };

export function hush() {
  document.getElementById("toast")?.remove();
}

export function toast(text, kind = "news") {
  hush();
  const notice = h("div#toast", { is: { [kind]: true }, role: kind === "news" ? "status" : "alert", onclick: hush }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  setTimeout(() => notice.remove(), LINGER[kind]);
}

export const complain = (error) => toast(error.message, "trouble");

/** A handler for slow work. Its button shows that it is busy and cannot be pressed twice. */
export const patiently = (work) => async (event) => {
  event.preventDefault();
  const button = event.submitter ?? event.currentTarget;
  if (button.ariaBusy || event.detail > 1) return;
  button.ariaBusy = "true";
  hush();
  await work(event).catch(complain);
  button.ariaBusy = null;
};

export function dialog(title, ...children) {
  document.querySelector("dialog[open]")?.close();
  const body = h("div.body", children);
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove(), onmousedown: ({ target }) => target === box && box.close() },
    h("header", h("h2", title), h("button.quiet", { onclick: () => box.close() }, "Close", h("kbd", "Esc"))),
    body,
  );
  document.body.append(box);
  box.showModal();
  return Object.assign(box, { show: (...content) => fill(body, content) });
}

export const offAir = (title, why, ways) =>
  h("main.off-air", h("div.bars"), h("h1", title), h("p", { role: "alert" }, why), h("div.row", ways));
