// Picking a letter, and choosing among its drawings.

import { byId, element } from "../../dom.js";
import { fontOf, useFace } from "../fonts.js";
import { notify } from "../notice.js";
import { about, json } from "../server.js";
import { change, sampleText, state } from "../state.js";
import { follow } from "./following.js";

const MOST_LISTED = 34; // letters of the user's text
let picked = "";
let drawn = ""; // the letter whose drawings are shown: the picked one, or the one that it is built on
let listed = null;

const redrawn = () => Object.fromEntries((state.redraw ?? "").split(" ").filter(Boolean).map(numbered));

function numbered(word) {
  const [letter, , ...digits] = word;
  return [letter, Number(digits.join("") || 1)];
}

const spelled = (numbers) =>
  Object.entries(numbers).filter(([, number]) => number).map(([letter, number]) => `${letter}=${number}`).join(" ");

function tile(group, value, label, letter) {
  const input = element("input", { type: "radio", name: group, value, "aria-label": label });
  return element("label.tile", {}, input, element("span.sample", { "aria-hidden": "true" }, letter));
}

/** For a change that makes another design. Drawings are numbered on one, so the redrawn letters are put back. */
export function restyle(changes, control) {
  if (state.redraw) notify("That makes another design, so its letters are its own again. Back undoes it.");
  change({ ...changes, redraw: "" }, control);
}

export function pickLetter(letter) {
  picked = letter;
  showLetters();
  refreshDrawings();
}

export function showLetters() {
  const own = [...new Set(sampleText().normalize().replace(/\s/g, ""))].slice(0, MOST_LISTED);
  const letters = [...new Set([...own, ...Object.keys(redrawn()), ...picked])];
  if (listed !== letters.join("")) {
    listed = letters.join("");
    byId("own-letters").replaceChildren(...letters.map((letter) => tile("letter", letter, letter, letter)));
  }
  for (const input of byId("own-letters").querySelectorAll("input")) {
    input.checked = input.value === picked;
    input.parentElement.classList.toggle("redrawn", input.value in redrawn());
    input.ariaLabel = input.value in redrawn() ? `${input.value}, redrawn` : input.value;
  }
  for (const input of byId("drawings").querySelectorAll("input")) {
    input.checked = Number(input.value) === (redrawn()[drawn] ?? 0);
  }
  byId("unredraw").hidden = !state.redraw;
}

function tell(text) {
  byId("drawings-status").textContent = text;
}

/** One after another, so that each is shown as it is found, and the worker that found the last finds the next. */
async function listDrawings({ redraw, ...recipe }, signal) {
  if (!picked) return tell("Pick a letter to see other drawings of it.");
  const list = byId("drawings");
  if (list.dataset.letter !== picked) list.replaceChildren();
  list.dataset.letter = picked;
  tell(`Looking for drawings of “${picked}”…`);
  let number = 0;
  for (; number <= about.most_drawings; number++) {
    const { character, exists } = await json("studio/drawing", { ...recipe, letter: picked, number }, { signal });
    if (!exists) break;
    const font = await fontOf({ ...recipe, redraw: spelled({ [character]: number }) }, signal, character);
    const label = number ? `Drawing ${number} of ${character}` : `The design’s own ${character}`;
    useFace(list.children[number] ?? list.appendChild(tile("drawing", number, label, character)), font.face);
    drawn = character;
    showLetters();
  }
  while (list.children.length > number) list.lastChild.remove();
  const built = drawn === picked ? "" : `“${picked}” is built on “${drawn}”. `;
  tell(built + (number > 1 ? "The first is the design’s own." : `This design has no other drawing of “${drawn}”.`));
}

function showFailure(error) {
  byId("drawings").replaceChildren();
  tell(error.message);
}

const refreshDrawings = follow(byId("redrawing"), listDrawings, showFailure, {
  keyOf: ({ redraw, ...recipe }) => [recipe, picked],
});

/** For another design. */
export function openLetters() {
  picked = byId("drawings").dataset.letter = "";
  byId("drawings").replaceChildren();
}

byId("own-letters").addEventListener("change", ({ target }) => pickLetter(target.value));
byId("other-letter").addEventListener("input", ({ target, isComposing }) => {
  const letter = [...target.value.normalize().trim()].at(-1);
  if (letter && !isComposing) pickLetter((target.value = letter));
});
byId("other-letter").addEventListener("compositionend", ({ target }) => target.dispatchEvent(new Event("input")));
byId("other-letter").addEventListener("blur", ({ target }) => (target.value = ""));
byId("drawings").addEventListener("change", ({ target }) =>
  change({ redraw: spelled({ ...redrawn(), [drawn]: Number(target.value) }) }),
);
byId("unredraw").addEventListener("click", () => {
  change({ redraw: "" });
  byId("letters-tab").focus();
});
