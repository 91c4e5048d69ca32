// Fonts from recipes. Requests wait their turn here, so that those gone stale never reach the server.

import { about, json } from "./server.js";

const KEPT_FONTS = 120;
const AT_ONCE = about.workers + 1; // one waits at the server, so that no worker idles
const kept = new Map();
const waiting = [];
let busy = 0;
let faces = 0;

/** Resolves to the server's preview, with a `face` that is ready to draw. */
export async function fontOf(recipe, signal) {
  const key = `${new URLSearchParams(Object.entries(recipe).sort())}`;
  const font = kept.get(key) ?? (await fetched(recipe, signal));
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

export const faceOf = (bytes) => new FontFace(`made-${++faces}`, bytes).load();

/** Each `.sample` at or below `target` is then drawn in the face. */
export function useFace(target, face) {
  document.fonts.add(face);
  target.style.setProperty("--face", face.family);
}

/** A sentence about the characters of `text` that the browser must take from another font. */
export function lackingIn({ characters }, text) {
  const lacking = [...new Set(text.normalize().replace(/\s/g, ""))].filter((one) => !characters.includes(one));
  return lacking.length > 0 ? `Not in these fonts, so shown in another: ${lacking.join(" ")}` : "";
}

async function fetched(recipe, signal) {
  if (++busy > AT_ONCE) await new Promise((turn) => waiting.push(turn));
  try {
    const { ttf, ...preview } = await json("studio/preview", recipe, { signal });
    return { ...preview, face: await faceOf(Uint8Array.from(atob(ttf), (byte) => byte.charCodeAt(0))) };
  } finally {
    busy--;
    waiting.shift()?.();
  }
}
