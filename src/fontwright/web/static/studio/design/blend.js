// Choosing a second font, and how far the design goes towards it.

import { byId, element } from "../../dom.js";
import { card, fill, setText } from "../cards.js";
import { addSuggestions } from "../combobox.js";
import { percent } from "../controls.js";
import { fontOf, useFace } from "../fonts.js";
import { describe } from "../search/origin.js";
import { latestOnly, reportIn } from "../server.js";
import { fileOf, keptCard, keptFonts } from "../shortlist/kept.js";
import { cleared, PARTNER, pick, sampleText, state } from "../state.js";
import { reportWords } from "../unknown.js";
import { restyle } from "./letters.js";
import { slider } from "./slider.js";

const HALF_WAY = 0.5;
const CHOICES = 9;
const dialog = byId("partners");
const newSignal = latestOnly();
const share = slider("Share", { range: [0, 1], step: 0.05, rest: 0, spell: percent }, (value) =>
  restyle({ share: value }, "share"),
);

export function showBlend(signal) {
  const blended = Boolean(state.with_words || state.with_like);
  for (const id of ["unblend", "share", "partner-sample"]) byId(id).hidden = !blended;
  if (!blended) return void (byId("partner-name").textContent = "Choose a font to blend with…");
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
  return Object.fromEntries([...new URLSearchParams(state.with_tuning), ...parts.filter(([, value]) => value)]);
}

/** Redrawn letters are numbered on one design, so neither side's go into a blend. */
function blendWith({ words = "", seed = 0, like = "", redraw, ...tuning }) {
  dialog.close();
  const with_tuning = `${new URLSearchParams(tuning)}`;
  restyle({ with_words: words, with_seed: seed, with_like: like, with_tuning, share: HALF_WAY });
}

/** A font that its link no longer gives is blended with as a font file is. */
async function blendWithKept(kept) {
  if (!kept.lost) return blendWith(kept.recipe);
  const signal = newSignal();
  byId("partner-status").textContent = `Looking at ${kept.name}…`;
  try {
    blendWith({ like: (await describe(await fileOf(kept), signal)).style });
  } finally {
    byId("partner-status").textContent = "";
  }
}

function listKept() {
  const items = keptFonts().map((kept) => {
    const button = element("button.link", { translate: "no" }, kept.name);
    button.addEventListener("click", () => blendWithKept(kept).catch(reportIn("partner-problem")));
    return keptCard(kept, button);
  });
  byId("kept-partners").hidden = items.length === 0;
  byId("kept-partner-cards").replaceChildren(...items);
  setText(byId("kept-partner-cards"), sampleText());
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
    button.addEventListener("click", () => blendWith(recipe));
    fill(item, recipe, signal).then((font) => (button.textContent = font.name), showProblem);
    return item;
  });
  byId("partner-cards").replaceChildren(...items);
}

function showProblem(error) {
  if (error.name === "AbortError") return;
  newSignal();
  reportWords("partner-problem", byId("partner-words"))(error);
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
  listKept();
  dialog.showModal();
  (byId("kept-partner-cards").querySelector("button") ?? byId("partner-words")).focus();
  listChoices();
});
byId("unblend").addEventListener("click", () => {
  restyle(cleared(PARTNER));
  byId("choose-partner").focus();
});
byId("close-partners").addEventListener("click", closeBlend);
dialog.addEventListener("close", newSignal);
