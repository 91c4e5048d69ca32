// Loading a font from the server, and making sure that it is the one that draws.

import { element } from "../dom.js";
import { getFont } from "./server.js";

const PROBE = "Illegible minimum: the quick brown fox jumps over 120 lazy dogs";
const loaded = new Map();

export class RejectedFont extends Error {
  constructor(digest) {
    super("This browser rejects the font. Try another browser, or have the session use another usual font.");
    this.digest = digest;
  }
}

/** The font at `path`, as the CSS family `family`, in place of the last one of that name. */
export async function loadFont(path, family) {
  const { bytes, layout, columnPx, digest } = await getFont(path);
  const face = new FontFace(family, bytes);
  try {
    await face.load();
  } catch {
    throw new RejectedFont(digest);
  }
  if (loaded.has(family)) document.fonts.delete(loaded.get(family));
  loaded.set(family, face);
  document.fonts.add(face);
  if (!draws(family)) {
    throw new Error("This browser replaces the page’s fonts with its own. Turn that setting or extension off for now.");
  }
  return { digest, columnPx, style: { "font-family": family, ...layout } };
}

/** Null in place of a font that the browser rejects. */
export const unlessRejected = (loading) =>
  loading.catch((error) => (error instanceof RejectedFont ? null : Promise.reject(error)));

/** If the family draws the text, what follows it in the list makes no difference, unless every list is ignored. */
function draws(family) {
  const overridden = width("monospace") === width("serif");
  return !overridden && width(`${family}, monospace`) === width(`${family}, serif`);
}

function width(families) {
  const probe = element("p.drawn.probe", { style: { "font-family": families, "font-size": "100px" } }, PROBE);
  document.body.append(probe);
  const measured = probe.getBoundingClientRect().width;
  probe.remove();
  return measured;
}
