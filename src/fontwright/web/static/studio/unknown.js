// A refusal of words, with a button for each way to put an unknown one right.

import { byId, element } from "../dom.js";

/** A handler that shows an error in that element. A button mends the words in `input`, and calls `mended`. */
export const reportWords = (id, input, mended = () => input.form.requestSubmit()) => (error) => {
  if (error.name === "AbortError") return;
  const typed = input.value;
  const offer = (spec, label, word, replacement) => {
    const button = element(spec, { type: "button" }, label);
    button.addEventListener("click", () => {
      input.value = replaced(typed, word, replacement);
      input.focus();
      mended();
    });
    return button;
  };
  const rows = (error.suggestions ?? []).map(([word, near], _, all) =>
    element(
      "div.offers",
      { role: "group", "aria-label": `In place of ${word}` },
      all.length > 1 ? `For “${word}”: ` : near.length > 0 && "Did you mean ",
      near.map((one) => offer("button.offer", one, word, one)),
      replaced(typed, word, "") && [
        offer("button.link", "It is a name", word, `“${word}”`),
        offer("button.link", "Leave it out", word, ""),
      ],
    ),
  );
  byId(id).replaceChildren(error.message, ...rows);
};

function replaced(words, word, replacement) {
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, "giu");
  return words.replace(whole, () => replacement).replace(/\s+/g, " ").trim();
}
