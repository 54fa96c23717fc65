// Each side's link, with a code for phones.

import { h, s } from "../common/dom.js";
import { complain, dialog } from "../common/notices.js";

const QUIET = 4; // modules of white that a reader needs round a code

function qrCode(rows, label) {
  const side = rows.length + 2 * QUIET;
  const dots = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x + QUIET} ${y + QUIET}h1v1h-1z` : "")));
  return s("svg.code", { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label }, s("path", { d: dots.join("") }));
}

export async function openLinks(table) {
  const found = await table.ask("links", { origin: location.origin }).catch(complain);
  if (!found) return;
  const card = ({ side, path, addresses: [first, ...others] }) => {
    const code = (address) => [qrCode(address.code, `QR code for ${side}`), h("input", { readonly: true, value: address.url, "aria-label": `Link for ${side}`, onfocus: ({ target }) => target.select() })];
    return h(
      "div.link",
      h("h3", side),
      code(first),
      h("a.button.main", { href: path, target: "_blank" }, "Open in a new window"),
      others.length > 0 && h("details", h("summary", "If that does not open"), others.map(code)),
    );
  };
  dialog(
    "Players' view",
    h("p", "It shows only what that side has found, updates by itself, and can change nothing. Drag its window onto the TV."),
    !found.lan && h("p.caution", "For now these links open on this computer only. For phones, stop the server and start it again with ", h("code", "splinter serve --lan"), ". The game carries on."),
    h("div.links", found.links.map(card)),
  );
}
