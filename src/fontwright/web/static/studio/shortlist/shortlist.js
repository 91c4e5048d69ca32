// The kept fonts, side by side in the user's text.

import { byId, element } from "../../dom.js";
import { setText } from "../cards.js";
import { spellTuning } from "../controls.js";
import { startFrom } from "../search/origin.js";
import { download, reportIn } from "../server.js";
import { change, href, ownText, sampleText, state } from "../state.js";
import { textToolbar } from "../toolbar.js";
import { fileOf, keptCard, keptFonts, onShortlistChange, refreshShortlist, remove, routeOf } from "./kept.js";
import { notify } from "../notice.js";

const PARAGRAPH = document.querySelector(".paragraphs p").textContent.trim().replace(/\s+/g, " ");
const list = byId("kept-cards");
const showToolbar = textToolbar(byId("kept-text"), byId("kept-size"), list);
let rows = null; // by number and name; null while another view is shown

export function showShortlist() {
  if (rows) update();
  else {
    rows = new Map();
    byId("shortlist-problem").textContent = "";
    byId("comparison").hidden = byId("nothing-kept").hidden = true;
    refreshShortlist().catch(reportIn("shortlist-problem"));
  }
  return "Shortlist";
}

export function leaveShortlist() {
  rows = null;
  list.replaceChildren();
}

/** Cards that stay are left in place, with their focus. */
function update() {
  if (!rows) return;
  const before = rows;
  const keyOf = ({ number, name }) => `${number} ${name}`;
  rows = new Map(keptFonts().map((font) => [keyOf(font), before.get(keyOf(font)) ?? row(font)]));
  for (const [key, { item }] of before) if (!rows.has(key)) item.remove();
  [...rows.values()].forEach(({ font, item, open }, at) => {
    if (list.children[at] !== item) list.insertBefore(item, list.children[at]);
    if (!font.lost) open.href = href({ ...font.recipe, ...font.notes });
  });
  byId("comparison").hidden = byId("layout").hidden = rows.size === 0;
  byId("nothing-kept").hidden = rows.size > 0;
  for (const choice of byId("layout").querySelectorAll("input")) choice.checked = choice.value === (state.layout ?? "");
  list.dataset.layout = state.layout ?? "";
  showToolbar();
  const prose = ownText().trim() ? `${ownText()}\n${PARAGRAPH}` : PARAGRAPH;
  setText(list, state.layout === "text" ? prose : sampleText());
}

function row(font) {
  const action = (label, act) => {
    const button = element("button.link.more", { "aria-label": `${label}: ${font.name}` }, label);
    button.addEventListener("click", () => act().catch((error) => notify(error.message)));
    return button;
  };
  const open = element(font.lost ? "span" : "a", { translate: "no" }, font.name);
  const item = keptCard(
    font,
    open,
    font.lost && action("Start from it", async () => startFrom(await fileOf(font))),
    action("TTF", () => download(routeOf(font))),
    action("Remove", async () => {
      await remove(font);
      if (!item.isConnected) byId("notice").querySelector("button")?.focus();
    }),
  );
  const source = font.recipe.like && `like ${font.notes.from ?? "a font"}`;
  const about = [font.recipe.words && `“${font.recipe.words}”`, source, ...spellTuning(font.recipe)].filter(Boolean);
  item.append(element("p.about", {}, about.join(" · ")));
  if (font.lost) item.append(element("p.about.lost", {}, `${font.lost} Shown as it was.`));
  return { font, item, open };
}

onShortlistChange(update);
byId("layout").addEventListener("change", ({ target }) => change({ layout: target.value }, "layout"));
