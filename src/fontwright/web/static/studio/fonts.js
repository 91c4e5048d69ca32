// Fonts from recipes. Requests wait their turn here, so that those gone stale never reach the server.

import { about, json, request } from "./server.js";

export const KEYBOARD = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
const KEPT_FONTS = 120;
const AT_ONCE = about.workers + 1; // one waits at the server, so that no worker idles
const kept = new Map();
const waiting = [];
let busy = 0;
let faces = 0;
let likely;

const charactersOf = (text) => [...new Set(text.normalize())].sort().join("");

/** Resolves to the server's preview, with a `face` that is ready to draw `text`. With no text, it is the whole font. */
export async function fontOf(recipe, signal, text) {
  const only = text && charactersOf(text);
  const query = only ? { ...recipe, only } : recipe;
  const key = `${new URLSearchParams(Object.entries(query).sort())}`;
  const font = kept.get(key) ?? { ...(await fetched(query, signal)), recipe, only };
  kept.delete(key);
  kept.set(key, font);
  if (kept.size > KEPT_FONTS) {
    const [[oldest, { face }]] = kept;
    kept.delete(oldest);
    document.fonts.delete(face);
  }
  signal?.throwIfAborted();
  return font;
}

/** Has the server draw a font that is likely to be asked for. One is drawn at a time, and then the latest. */
export async function headStart(recipe, text) {
  if (about.workers < 2) return; // a wrong guess would hold up the font that is wanted
  const started = likely;
  likely = { ...recipe, only: charactersOf(text) };
  if (started) return;
  for (let asked; asked !== likely; ) await request("studio/head-start", (asked = likely)).catch(() => {});
  likely = undefined;
}

const covers = ({ only }, text) => !only || [...text.normalize()].every((one) => only.includes(one));

/** Resolves to the font if it was made for `text`, or else to one for that and for whatever may be typed next. */
export const widened = async (font, text, signal) =>
  covers(font, text) ? font : fontOf(font.recipe, signal, KEYBOARD + text);

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
export const faceOf = (bytes) => new FontFace(`made-${++faces}`, bytes).load();

/** Each `.sample` at or below `target` is then drawn in the face. */
export function useFace(target, face) {
  document.fonts.add(face);
  target.style.setProperty("--face", face.family);
}

/** Whether the font has every character of `text`. */
export const canSet = (font, text) =>
  [...text.normalize().replace(/\s/g, "")].every((one) => font.characters.includes(one));

/** A sentence about the characters of `text` that the browser must take from another font. */
export function lackingIn(fonts, text) {
  const typed = [...new Set(text.normalize().replace(/\s/g, ""))];
  const lacks = (font, one) => covers(font, one) && !font.characters.includes(one);
  const lacking = typed.filter((one) => fonts.some((font) => lacks(font, one)));
  const which = lacking.every((one) => fonts.every((font) => lacks(font, one))) ? "these" : "some of these";
  return lacking.length > 0 ? `Not in ${which} fonts, so shown in another: ${lacking.join(" ")}` : "";
}

async function fetched(query, signal) {
  if (++busy > AT_ONCE) await new Promise((turn) => waiting.push(turn));
  try {
    const { ttf, ...preview } = await json("studio/preview", query, { signal });
    return { ...preview, face: await faceOf(bytesOf(ttf)) };
  } finally {
    busy--;
    waiting.shift()?.();
  }
}
