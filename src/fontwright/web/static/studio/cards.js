// Lists of fonts, each shown as soon as it is made.

import { element } from "../dom.js";
import { fontOf, useFace } from "./fonts.js";

/** `opener` is the link or button that covers the card. Its sample is for the eye; a screen reader gets its name. */
export function card(opener, ...others) {
  opener.classList.add("opener");
  const sample = element("p.sample", { translate: "no", "aria-hidden": "true" });
  return element("li.waiting", {}, sample, element("div.card-foot", {}, opener, others));
}

/** Resolves to the font, made for the card's text. */
export const fill = (item, recipe, signal) =>
  fillWith(item, fontOf(recipe, signal, item.querySelector(".sample").textContent));

/** A card whose font does not come says why. */
export async function fillWith(item, coming) {
  try {
    const font = await coming;
    useFace(item, font.face);
    item.className = "ready";
    return font;
  } catch (error) {
    if (error.name !== "AbortError") {
      item.className = "failed";
      item.dataset.problem = error.message;
    }
    throw error;
  }
}

export function setText(list, text) {
  for (const sample of list.querySelectorAll(".sample")) if (sample.textContent !== text) sample.textContent = text;
}
