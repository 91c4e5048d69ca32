// The user's text and its size, above a list of cards.

import { change, MAX_TEXT_LENGTH, ownText, sampleText, state } from "./state.js";

const DEFAULT_SIZE_PX = matchMedia("(max-width: 40rem)").matches ? 28 : 44;

/** Gives the function that brings the two inputs and the list's size up to date. */
export function textToolbar(text, size, list) {
  text.maxLength = MAX_TEXT_LENGTH;
  for (const [key, input] of Object.entries({ text, size })) {
    input.addEventListener("input", () => change({ [key]: input.value }, key));
  }
  return () => {
    if (text.value !== ownText()) text.value = ownText();
    text.placeholder = sampleText();
    size.value = state.size ?? DEFAULT_SIZE_PX;
    list.style.setProperty("--size", `${size.value}px`);
  };
}
