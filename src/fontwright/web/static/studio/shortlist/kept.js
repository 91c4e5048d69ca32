// The kept fonts, which the server stores, and the button that keeps one.

import { byId } from "../../dom.js";
import { card, fillWith } from "../cards.js";
import { faceOf } from "../fonts.js";
import { json, request } from "../server.js";
import { pick } from "../state.js";
import { hideNotice, notify } from "../notice.js";

const ROUTE = "studio/shortlist";
const listeners = [];
const coming = new Set(); // the links of fonts that are being kept
const faces = new Map();
let kept = [];

export const keptFonts = () => kept;

export const onShortlistChange = (listener) => listeners.push(listener);

export const routeOf = ({ number }) => `${ROUTE}/${number}`;

export const fileOf = async (font) => new File([await (await request(routeOf(font))).blob()], `${font.name}.ttf`);

const parameters = (query) => Object.fromEntries(new URLSearchParams(query));
const tell = () => listeners.forEach((listener) => listener());
const report = (error) => notify(error.message);

/** Every answer is the whole list. */
async function ask(...call) {
  const fonts = await json(...call);
  kept = fonts.map((font) => ({ ...font, recipe: { seed: "0", ...parameters(font.link) }, notes: parameters(font.notes) }));
  byId("kept-count").textContent = kept.length > 0 ? ` ${kept.length}` : "";
  tell();
}

export const refreshShortlist = () => ask(ROUTE);

export async function remove(font) {
  const putBack = () => ask(routeOf(font), {}, { method: "PUT" }).catch(report);
  await ask(routeOf(font), {}, { method: "DELETE" }).then(() => notify(`Removed ${font.name}.`, { Undo: putBack }), report);
}

async function keep(link, name) {
  hideNotice(); // its Undo is spent
  coming.add(link);
  tell();
  const query = { ...parameters(link), ...pick(["from", "file"]), name };
  await ask(ROUTE, query, { method: "POST" }).catch(report);
  coming.delete(link);
  tell();
}

/** `show(font, name)` makes the button stand for that preview, under a name of the user's if there is one. */
export function keepButton(button) {
  button.classList.add("keep");
  button.textContent = "Keep";
  const show = (font, name = font?.recipe.name ?? "") => {
    button.hidden = !font;
    if (!font) return;
    const found = kept.find((one) => !one.lost && one.link === font.link && (!name || one.name === name));
    button.ariaLabel = `Keep ${name || font.name}`;
    button.ariaPressed = Boolean(found) || coming.has(font.link);
    button.onclick = () => coming.has(font.link) || (found ? remove(found) : keep(font.link, name));
  };
  return { button, show };
}

/** A card in the font's own file, which needs no drawing and outlasts the model. */
export function keptCard(font, opener, ...others) {
  const item = card(opener, ...others);
  if (!faces.has(font.number)) faces.set(font.number, fileOf(font).then(async (file) => faceOf(await file.arrayBuffer())));
  fillWith(item, faces.get(font.number).then((face) => ({ face }))).catch(() => faces.delete(font.number));
  return item;
}

// Whoever may not see the shortlist is told so when they use it. Another tab may have changed it.
refreshShortlist().catch(() => {});
document.addEventListener("visibilitychange", () => document.hidden || refreshShortlist().catch(() => {}));
