// Choosing a second font, and how far the design goes towards it.

import { byId, element } from "../dom.js";
import { card, fill, setText } from "./cards.js";
import { addSuggestions } from "./combobox.js";
import { fontOf, useFace } from "./fonts.js";
import { latestOnly, reportIn } from "./server.js";
import { percent, slider } from "./slider.js";
import { change, cleared, PARTNER, pick, sampleText, state } from "./state.js";

const CHOICES = 9;
const dialog = byId("partners");
const newSignal = latestOnly();
const share = slider("Share", { range: [0, 1], step: 0.05, rest: 0, spell: percent }, (value) =>
  change({ share: value }, "share"),
);

export function showBlend(signal) {
  const blended = Boolean(state.with_words || state.with_like);
  for (const id of ["unblend", "share", "partner-sample"]) byId(id).hidden = !blended;
  if (!blended) return void (byId("partner-name").textContent = "Blend with another…");
  share.set(state.share);
  const asked = JSON.stringify(partner());
  fontOf(partner(), signal, byId("partner-sample").textContent).then(
    (font) => {
      if (asked !== JSON.stringify(partner())) return;
      useFace(byId("choose-partner"), font.face);
      byId("partner-name").textContent = `With ${font.name}`;
    },
    () => {}, // the design's own font fails for the same reason, and says so
  );
}

export const closeBlend = () => dialog.close();

function partner() {
  const parts = ["words", "like", "seed"].map((key) => [key, state[`with_${key}`]]);
  return Object.fromEntries(parts.filter(([, value]) => value));
}

/** The design's own words give its siblings. */
function listChoices() {
  const signal = newSignal();
  const words = byId("partner-words").value.trim();
  const siblings = words === (state.words ?? "");
  const seeds = [...Array(CHOICES + 1).keys()].filter((seed) => !siblings || `${seed}` !== state.seed);
  byId("partner-problem").textContent = "";
  const items = seeds.slice(0, CHOICES).map((seed) => {
    const recipe = { ...(siblings ? pick(["words", "like"]) : { words }), seed };
    const button = element("button.link", { translate: "no" }, `Seed ${seed}`);
    const item = card(button);
    setText(item, sampleText());
    button.addEventListener("click", () => {
      dialog.close();
      change({ with_words: words, with_seed: seed, with_like: recipe.like ?? "", share: 0.5 });
    });
    fill(item, recipe, signal).then((font) => (button.textContent = font.name), showProblem);
    return item;
  });
  byId("partner-cards").replaceChildren(...items);
}

function showProblem(error) {
  if (error.name === "AbortError") return;
  newSignal();
  reportIn("partner-problem")(error);
  byId("partner-cards").replaceChildren();
}

byId("share").append(share.row);
addSuggestions(byId("partner-words"), listChoices);
byId("ask-partner").addEventListener("submit", (event) => {
  event.preventDefault();
  listChoices();
});
byId("choose-partner").addEventListener("click", () => {
  byId("partner-words").value = state.with_words ?? state.words ?? "";
  dialog.showModal();
  listChoices();
});
byId("unblend").addEventListener("click", () => {
  change(cleared(PARTNER));
  byId("choose-partner").focus();
});
byId("close-partners").addEventListener("click", closeBlend);
dialog.addEventListener("close", newSignal);
