// Lists of fonts, each shown as soon as it is made.

import { element } from "../dom.js";
import { fontOf, useFace } from "./fonts.js";

/** `opener` is the link or button that covers the card. Its sample is for the eye; a screen reader gets its name. */
export function card(opener, ...others) {
  opener.classList.add("opener");
  const sample = element("p.sample", { translate: "no", "aria-hidden": "true" });
  return element("li.waiting", {}, sample, element("div.card-foot", {}, opener, others));
}

/** Resolves to the font, made for the card's text. A card whose font cannot be made says why. */
export async function fill(item, recipe, signal) {
  try {
    const font = await fontOf(recipe, signal, item.querySelector(".sample").textContent);
    useFace(item, font.face);
    item.className = "ready";
    return font;
  } catch (error) {
    if (!signal.aborted) {
      item.className = "failed";
      item.dataset.problem = error.message;
    }
    throw error;
  }
}

export function setText(list, text) {
  for (const sample of list.querySelectorAll(".sample")) sample.textContent = text;
}
