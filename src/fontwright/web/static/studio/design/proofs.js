// The design in its family's styles, at several sizes, in other languages, and glyph by glyph.

import { byId, element } from "../../dom.js";
import { setText } from "../cards.js";
import { canSet, fontOf, KEYBOARD, useFace } from "../fonts.js";
import { reportIn } from "../server.js";
import { sampleText } from "../state.js";
import { follow } from "./following.js";
import { pickLetter } from "./letters.js";
import { openPanel } from "./tabs.js";

const WATERFALL_PX = [72, 48, 36, 24, 18, 14, 12];
const STYLES = { Bold: { bold: 1 }, Italic: { italic: 1 }, "Bold Italic": { bold: 1, italic: 1 } };
const WAIT_MS = 400; // in case a slider moves again
const TONGUES = [
  ["fr", "French", "Où l’aïeul goûte déjà aux œufs du château"],
  ["de", "German", "Zwölf Fähren grüßen die Küste"],
  ["pl", "Polish", "Żółta łódź płynie wzdłuż brzegów jesienią"],
  ["cs", "Czech", "Loďka tiše křižuje můj přístav"],
  ["tr", "Turkish", "İskelede çığlık çığlığa üç yaşlı martı"],
  ["is", "Icelandic", "Þokan læðist yfir fjörðinn"],
  ["vi", "Vietnamese", "Buổi sáng ở bến cảng thật yên tĩnh"],
  ["el", "Greek", "Ήσυχα λιμάνια, φωτεινά πρωινά"],
  ["ru", "Russian", "Тихая гавань, свежий южный ветер"],
  ["uk", "Ukrainian", "Їхній човен є вже біля ґанку"],
];

const line = (label, attributes = {}, text = "") =>
  element("li", {}, element("span.quiet", {}, label), element("p.sample", { translate: "no", ...attributes }, text));

const styleLines = Object.entries(STYLES).map(([label, style]) => ({ style, item: line(label) }));
const beyondKeyboard = () => [...sampleText()].filter((one) => !KEYBOARD.includes(one)).join("");

export function showProofs() {
  for (const id of ["waterfall", "style-lines"]) setText(byId(id), sampleText());
}

/** For another design, which the last one's proofs must not pass for. */
export function openProofs() {
  for (const { item } of styleLines) item.classList.add("waiting");
  for (const id of ["glyphs", "tongues", "design-scripts", "styles-problem"]) byId(id).replaceChildren();
}

/** One at a time, which leaves a worker for the sliders. */
async function showStyles(recipe, signal) {
  byId("styles-problem").textContent = "";
  for (const { style, item } of styleLines) {
    useFace(item, (await fontOf({ ...recipe, ...style }, signal, KEYBOARD + beyondKeyboard())).face);
    item.classList.remove("waiting");
  }
}

function showStylesFailure(error) {
  for (const { item } of styleLines) item.classList.add("waiting");
  reportIn("styles-problem")(error);
}

/** Only the whole font has every glyph, and it takes far longer. */
async function showRepertoire(recipe, signal) {
  const font = await fontOf(recipe, signal);
  useFace(byId("repertoire"), font.face);
  byId("design-scripts").textContent = font.scripts;
  const written = TONGUES.filter(([, , text]) => canSet(font, text));
  byId("tongues").replaceChildren(...written.map(([lang, name, text]) => line(name, { lang }, text)));
  if (byId("glyphs").textContent !== font.characters) {
    byId("glyphs").replaceChildren(...[...font.characters].map((character) => element("li", {}, character)));
  }
}

byId("style-lines").append(line("Regular"), ...styleLines.map(({ item }) => item));
byId("waterfall").append(...WATERFALL_PX.map((size) => line(`${size}`, { style: { "font-size": `${size}px` } })));
follow(byId("styles"), showStyles, showStylesFailure, { keyOf: (recipe) => [recipe, beyondKeyboard()], waitMs: WAIT_MS });
follow(byId("repertoire"), showRepertoire, reportIn("design-scripts"), { waitMs: WAIT_MS });
// A short cut for the pointer. The panel's own field takes any letter.
byId("glyphs").addEventListener("click", ({ target }) => {
  if (target.tagName !== "LI") return;
  openPanel("letters");
  pickLetter(target.textContent);
  byId("redrawing").scrollIntoView({ block: "nearest" });
});
