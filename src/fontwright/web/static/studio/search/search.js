// The words, how they were understood, and their candidates. With no words: some examples.

import { byId, element } from "../../dom.js";
import { card, fill, setText } from "../cards.js";
import { addSuggestions } from "../combobox.js";
import { spellChoice, spellStep, spellTuning } from "../controls.js";
import { headStart, KEYBOARD, lackingIn, useFace, widened } from "../fonts.js";
import { about, json, latestOnly } from "../server.js";
import { keepButton, onShortlistChange } from "../shortlist/kept.js";
import { cleared, CONTROLS, go, href, listPlace, ORIGIN, OWN_TUNING, PAGE_SIZE, pick } from "../state.js";
import { sampleText, SHARED_TUNING, state } from "../state.js";
import { textToolbar } from "../toolbar.js";
import { reportWords } from "../unknown.js";
import { likeThis, showOrigin } from "./origin.js";

const showToolbar = textToolbar(byId("text"), byId("size"), byId("cards"));
const newSignal = latestOnly();
let shownPlace = null;
let candidates = [];

export function showSearch() {
  const asked = Boolean(state.words || state.like);
  byId("search").classList.toggle("asked", asked);
  byId("examples").hidden = asked;
  byId("words").placeholder = state.like ? "Like this, but…" : "A few words";
  showOrigin();
  if (shownPlace !== JSON.stringify(listPlace())) {
    shownPlace = JSON.stringify(listPlace());
    const signal = newSignal();
    if (byId("words").value.trim() !== (state.words ?? "")) byId("words").value = state.words ?? "";
    byId("candidates").hidden = !asked;
    (asked ? listCandidates : listExamples)(signal);
    showUnderstanding(signal);
  }
  if (asked) updateCandidates();
  return state.words ?? (state.like && `Like ${state.from ?? "a font"}`);
}

export function leaveSearch() {
  newSignal();
  shownPlace = null;
}

/** The link that opens the candidate with that seed. */
export const openerOf = (seed) => candidates.find(({ recipe }) => `${recipe.seed}` === seed)?.open;

async function showUnderstanding(signal) {
  byId("words-problem").textContent = "";
  byId("words").removeAttribute("aria-invalid");
  byId("understood").hidden = !state.words;
  byId("hint").hidden = Boolean(state.words);
  byId("read-these").hidden = !state.words || Boolean(state.like);
  if (!state.words) return;
  try {
    const { weights, changes, forms, steps } = await json("studio/understanding", pick(["words", "like"]), { signal });
    const anatomy = [...Object.entries(changes).map(spellStep), ...Object.entries(forms).map(spellChoice)];
    byId("weights").replaceChildren(...Object.entries(weights).map(chip), ...anatomy.map(plainChip));
    const lines = steps.length > 0 ? steps : [`${state.words} is one of the model’s own labels`];
    byId("steps").replaceChildren(...lines.map((line) => element("li", {}, line.replace(" -> ", " → "))));
  } catch (error) {
    if (signal.aborted) return;
    reportWords("words-problem", byId("words"))(error);
    leaveSearch();
    byId("words").setAttribute("aria-invalid", "true");
    byId("understood").hidden = byId("read-these").hidden = byId("candidates").hidden = true;
  }
}

const plainChip = (text) => element("span.setting", {}, text);

function chip([label, weight]) {
  const amount = Math.abs(weight) !== 1 && element("small", {}, ` ${Math.round(100 * Math.abs(weight))}\u00a0%`);
  return element(weight < 0 ? "span.against" : "span", {}, weight < 0 && "not ", label, amount);
}

function listExamples(signal) {
  const items = about.examples.map((words) => {
    const item = card(element("a", { href: href({ words }) }, words));
    setText(item, words[0].toUpperCase() + words.slice(1));
    fill(item, { words, seed: 0 }, signal).catch(() => {});
    return item;
  });
  byId("example-cards").replaceChildren(...items);
}

const pageNumber = () => Math.max(1, Number.parseInt(state.page, 10) || 1);

function listCandidates(signal) {
  candidates = Array.from({ length: PAGE_SIZE }, (_, index) => {
    const seed = (pageNumber() - 1) * PAGE_SIZE + index;
    const own = state.opened === `${seed}` ? [...OWN_TUNING, "name"] : [];
    const recipe = { ...pick(["words", "like", ...SHARED_TUNING, ...own]), seed };
    const [open, more] = [element("a", { translate: "no" }, `Seed ${seed}`), element("a.more")];
    const keep = keepButton(element("button.link.more", { hidden: "" }));
    return { recipe, signal, open, more, keep, item: card(open, more, keep.button) };
  });
  showTuning();
  byId("cards").replaceChildren(...candidates.map(({ item }) => item));
  byId("cards-status").textContent = "";
  setText(byId("cards"), sampleText());
  const filled = candidates.map(async (candidate) => {
    candidate.font = await fill(candidate.item, candidate.recipe, signal);
    candidate.open.textContent = candidate.recipe.name?.slice(0, about.max_name_length) ?? candidate.font.name;
    candidate.more.textContent = "More like this";
    candidate.more.ariaLabel = `More like this: ${candidate.font.name}`;
    candidate.more.onclick = () => likeThis.remember(candidate.font);
    updateCard(candidate);
    showLacking();
  });
  Promise.all(filled).then(
    () => (byId("cards-status").textContent = `${PAGE_SIZE} fonts are ready.`),
    () => {},
  );
}

function showTuning() {
  const settings = spellTuning(state);
  byId("tuned").hidden = settings.length === 0;
  byId("tuned-settings").replaceChildren(...settings.map(plainChip));
}

function showKept() {
  for (const { font, keep } of candidates) keep.show(font);
}

/** What changes without new fonts. Every link holds the user's text. */
function updateCandidates() {
  showToolbar();
  setText(byId("cards"), sampleText());
  candidates.forEach(updateCard);
  byId("untune").href = href({ ...listPlace(), ...cleared([...SHARED_TUNING, ...OWN_TUNING, "name", "opened"]) });
  showLacking();
  byId("earlier").hidden = pageNumber() === 1;
  byId("earlier").href = href({ ...listPlace(), page: pageNumber() > 2 ? pageNumber() - 1 : "" });
  byId("read-these").href = href({ view: "reading", ...pick(["words"]) });
  byId("later").href = href({ ...listPlace(), page: pageNumber() + 1 });
}

function updateCard(candidate) {
  const { recipe, font, open, more, keep } = candidate;
  open.href = href({ ...pick([...ORIGIN, "page"]), ...recipe });
  if (font) more.href = likeThis.href(font);
  keep.show(font);
  widen(candidate, sampleText());
}

function showLacking() {
  const fonts = candidates.map(({ font }) => font).filter(Boolean);
  const lacking = lackingIn(fonts, sampleText());
  if (byId("lacking").textContent !== lacking) byId("lacking").textContent = lacking;
}

/** A card's font has only the characters that it was asked for. One wider font is on its way to each at a time. */
function widen(candidate, text) {
  if (!candidate.font || candidate.widening) return;
  candidate.widening = true;
  widened(candidate.font, text, candidate.signal).then(
    (font) => {
      candidate.widening = false;
      if (font === candidate.font) return;
      candidate.font = font;
      useFace(candidate.item, font.face);
      updateCard(candidate);
      showLacking();
    },
    () => (candidate.widening = false), // the card keeps its font, and the next key tries again
  );
}

addSuggestions(byId("words"), () => byId("ask").requestSubmit());
byId("words").addEventListener("input", () => {
  const words = byId("words").value.trim();
  if (words) headStart({ words, ...pick(["like", ...CONTROLS]) }, sampleText());
});
byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  shownPlace = null; // the same words again: what failed gets another try
  go(href({ words: byId("words").value.trim(), ...pick([...ORIGIN, ...CONTROLS]) }));
});
byId("text").addEventListener("focus", () => candidates.forEach((candidate) => widen(candidate, KEYBOARD)));
onShortlistChange(showKept);
