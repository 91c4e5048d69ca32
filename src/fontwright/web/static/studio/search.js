// The words, how they were understood, and their candidates. With no words: some examples.

import { byId, element } from "../dom.js";
import { card, fill, setText } from "./cards.js";
import { addSuggestions } from "./combobox.js";
import { KEYBOARD, lackingIn, useFace, widened } from "./fonts.js";
import { likeThis, showOrigin } from "./origin.js";
import { about, json, latestOnly, reportIn } from "./server.js";
import { change, go, href, MAX_TEXT_LENGTH, ORIGIN, ownText, pick, sampleText, SHAPE, state } from "./state.js";

const PAGE_SIZE = 12;
const DEFAULT_SIZE_PX = matchMedia("(max-width: 40rem)").matches ? 28 : 44;
const newSignal = latestOnly();
let shownPlace = null;
let candidates = [];

/** The list that the state is on, or that its design came from. */
export const listPlace = () => pick(["words", ...ORIGIN, "page"]);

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
    const { weights, steps } = await json("studio/understanding", pick(["words"]), { signal });
    byId("weights").replaceChildren(...Object.entries(weights).map(chip));
    const lines = steps.length > 0 ? steps : [`${state.words} is one of the model’s own labels`];
    byId("steps").replaceChildren(...lines.map((line) => element("li", {}, line.replace(" -> ", " → "))));
  } catch (error) {
    if (signal.aborted) return;
    reportIn("words-problem")(error);
    leaveSearch();
    byId("words").setAttribute("aria-invalid", "true");
    byId("understood").hidden = byId("read-these").hidden = byId("candidates").hidden = true;
  }
}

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
  const amounts = (state.shape ?? "").split(",");
  const shape = Object.fromEntries(SHAPE.map((name, at) => [name, amounts[at]]).filter(([, amount]) => Number(amount)));
  candidates = Array.from({ length: PAGE_SIZE }, (_, index) => {
    const recipe = { ...pick(["words", "like"]), ...shape, seed: (pageNumber() - 1) * PAGE_SIZE + index };
    const [open, more] = [element("a", { translate: "no" }, `Seed ${recipe.seed}`), element("a.more")];
    return { recipe, signal, open, more, item: card(open, more) };
  });
  byId("cards").replaceChildren(...candidates.map(({ item }) => item));
  byId("cards-status").textContent = "";
  setText(byId("cards"), sampleText());
  const filled = candidates.map(async (candidate) => {
    candidate.font = await fill(candidate.item, candidate.recipe, signal);
    candidate.open.textContent = candidate.font.name;
    candidate.more.textContent = "More like this";
    candidate.more.ariaLabel = `More like this: ${candidate.font.name}`;
    candidate.more.onclick = () => likeThis.remember(candidate.font);
    updateCandidates();
  });
  Promise.all(filled).then(
    () => (byId("cards-status").textContent = `${PAGE_SIZE} fonts are ready.`),
    () => {},
  );
}

/** What changes without new fonts. Every link holds the user's text. */
function updateCandidates() {
  if (byId("text").value !== ownText()) byId("text").value = ownText();
  byId("text").placeholder = sampleText();
  byId("size").value = state.size ?? DEFAULT_SIZE_PX;
  byId("cards").style.setProperty("--size", `${byId("size").value}px`);
  setText(byId("cards"), sampleText());
  for (const { recipe, font, open, more } of candidates) {
    open.href = href({ ...listPlace(), ...recipe });
    if (font) more.href = likeThis.href(font, recipe);
  }
  widenCards(sampleText());
  showLacking();
  byId("earlier").hidden = pageNumber() === 1;
  byId("earlier").href = href({ ...listPlace(), page: pageNumber() > 2 ? pageNumber() - 1 : "" });
  byId("read-these").href = href({ view: "reading", ...pick(["words"]) });
  byId("later").href = href({ ...listPlace(), page: pageNumber() + 1 });
}

function showLacking() {
  const fonts = candidates.map(({ font }) => font).filter(Boolean);
  const lacking = lackingIn(fonts, sampleText());
  if (byId("lacking").textContent !== lacking) byId("lacking").textContent = lacking;
}

/** A card's font has only the characters that it was asked for. One wider font is on its way to each at a time. */
function widenCards(text) {
  for (const candidate of candidates.filter(({ font, widening }) => font && !widening)) {
    candidate.widening = true;
    widened(candidate.font, text, candidate.signal).then(
      (font) => {
        candidate.widening = false;
        if (font === candidate.font) return;
        candidate.font = font;
        useFace(candidate.item, font.face);
        updateCandidates();
      },
      () => (candidate.widening = false), // the card keeps its font, and the next key tries again
    );
  }
}

addSuggestions(byId("words"), () => byId("ask").requestSubmit());
byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  shownPlace = null; // the same words again: what failed gets another try
  go(href({ words: byId("words").value.trim(), ...pick(ORIGIN) }));
});
byId("text").addEventListener("focus", () => widenCards(KEYBOARD));
byId("text").maxLength = MAX_TEXT_LENGTH;
for (const id of ["text", "size"]) {
  byId(id).addEventListener("input", ({ target }) => change({ [id]: target.value }, id));
}
