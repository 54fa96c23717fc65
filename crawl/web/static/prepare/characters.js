// Characters: rolling one, loading a sheet, and those that are kept.

import { field, fill, h, select } from "../common/dom.js";
import { complain, dialog, patiently, toast } from "../common/notices.js";
import { download, get, post } from "../common/server.js";
import { capital } from "../common/words.js";
import { filledIn, linkTo, masthead } from "./frame.js";
import { sheetView } from "./sheet.js";

const encoded = (blob) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1] ?? ""), onerror: () => reject(reader.error) });
  reader.readAsDataURL(blob);
});

export async function open(page, chosen) {
  const { sheets, bloodlines } = await get("sheets");
  const view = h("section.panel");

  async function keep(blob, called) {
    return (await post("sheet/keep", { data: await encoded(blob), called })).sheet;
  }

  function turnTo(file) {
    if (file === chosen) return open(page, file);
    location.hash = linkTo("characters", file);
  }

  const roll = patiently(async ({ target }) => {
    const sheet = await get("sheet/roll", filledIn(target));
    const save = patiently(async () => turnTo(await keep(new Blob([sheet.text]))));
    fill(view, sheetView(sheet, [h("small", "Not kept yet"), h("button.main", { onclick: save }, "Keep this character")]));
  });

  async function load({ target }) {
    let last;
    for (const file of target.files) last = (await keep(file, file.name).catch(complain)) ?? last;
    target.value = "";
    if (last) turnTo(last);
  }

  function rewrite(sheet) {
    const text = h("textarea.source", { rows: 22, spellcheck: "false", "aria-label": "The sheet" }, sheet.text);
    const save = patiently(async () => {
      await post("sheet/rewrite", { sheet: chosen, was: sheet.text, text: text.value });
      box.close();
      await open(page, chosen);
      toast("Saved.");
    });
    const box = dialog(`Change ${sheet.name}`, text, h("div.row", h("button.main", { onclick: save }, "Save"), h("small", "Change any word or number. Afterwards you are told of any rule that it breaks.")));
  }

  const chooser = h("input", { type: "file", accept: ".toml", multiple: true, hidden: true, onchange: load });
  const entry = (sheet) => h(
    "a.entry",
    { href: linkTo("characters", sheet.file), "aria-current": sheet.file === chosen ? "page" : null },
    h("span", h("b", sheet.name ?? sheet.file), h("small", sheet.avatar)), !sheet.legal && h("span.tag.warn", "Check"),
  );
  fill(page, masthead("characters"), h(
    "main.sheet.split",
    h("div.options",
      h("form.panel.options", { onsubmit: roll },
        h("h2", "A new character"),
        field("Player's name", h("input", { name: "name", placeholder: "Blank for any", maxlength: 40, autocomplete: "off" })),
        h("div.fields",
          field("Bloodline", select({ name: "bloodline" }, [["", "Any"], ...bloodlines.map(({ id, name }) => [id, name])])),
          field("Origin", select({ name: "origin" }, [["", "Either"], ["professional", "Professional"], ["amateur", "Amateur"]]))),
        h("div.row", h("button.main", "Roll a character"), h("button", { type: "button", onclick: () => chooser.click() }, "Load a sheet…")),
        chooser),
      sheets.length > 0 && h("nav.entries", { "aria-label": "Kept characters" }, h("h2.label", "Kept"), sheets.map(entry))),
    view,
  ));
  const card = ({ id, name, about, shapes }) => {
    const onclick = () => {
      const form = page.querySelector("form");
      form.elements.bloodline.value = id;
      form.requestSubmit(form.querySelector(".main"));
    };
    return h("button.card", { onclick }, h("h3", name), h("p", `${capital(about)}.`), h("small", `Shifts to ${shapes.join(" and ")}`));
  };
  if (!chosen) {
    return fill(view, h("div.options", h("h2", "Or pick a bloodline"), h("p.soft", "You need no sheet to play: a character is made up for any name in the party."),
      h("div.cards", bloodlines.map(card))));
  }
  try {
    const sheet = await get("sheet", { sheet: chosen });
    const print = (paper, label) => h("button", { onclick: patiently(() => download("sheet/pdf", { sheet: chosen, paper })) }, label);
    fill(view, sheetView(sheet, [h("button", { onclick: () => rewrite(sheet) }, "Change…"), h("div.joined", print("letter", "PDF, Letter"), print("a4", "PDF, A4"))]));
  } catch (error) {
    fill(view, h("p.caution", error.message));
  }
}
