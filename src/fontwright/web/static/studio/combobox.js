// Suggestions for the word that is being typed, after the ARIA combobox pattern.

import { element } from "../dom.js";
import { about, json, latestOnly } from "./server.js";

const SHOWN = 8;
const WORD_AT_END = /\p{L}[\p{L}\p{N}'’-]*$/u;

/** `chosen` is called when a suggestion has gone in. Arrow down, between words, lists the model's labels. */
export function addSuggestions(input, chosen = () => {}) {
  const list = element("ul", { id: `${input.id}-list`, role: "listbox", "aria-label": "Suggestions", tabindex: -1 });
  const newSignal = latestOnly();
  let active = -1;

  const typed = () => input.value.slice(0, input.selectionStart).match(WORD_AT_END)?.[0] ?? "";

  function offer(words) {
    const option = (word, index) => element("li", { id: `${list.id}-${index}`, role: "option" }, word);
    list.replaceChildren(...words.map(option));
    list.hidden = words.length === 0;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function close() {
    newSignal();
    offer([]);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === index));
    list.children[index]?.scrollIntoView({ block: "nearest" });
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  async function suggest() {
    activate(-1);
    if (!typed()) return close();
    const signal = newSignal();
    const words = await json("studio/suggestions", { prefix: typed() }, { signal }).catch(() => []);
    if (!signal.aborted) offer(words.slice(0, SHOWN));
  }

  function accept(option) {
    const caret = input.selectionStart;
    const rest = input.value.slice(caret).match(/^\p{L}* ?/u)[0];
    input.setRangeText(`${option.textContent} `, caret - typed().length, caret + rest.length, "end");
    close();
    chosen();
  }

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = list.children.length;
    if (event.isComposing) return;
    if (step && count > 0) activate(active < 0 && step < 0 ? count - 1 : (active + step + count) % count);
    else if (step && typed()) suggest();
    else if (step) offer(about.labels);
    else if (event.key === "Enter" && active >= 0) accept(list.children[active]);
    else if (event.key === "Escape" && count > 0) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("input", suggest);
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
  list.addEventListener("click", ({ target }) => target !== list && accept(target));

  const attributes = { role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id };
  const typing = { autocomplete: "off", autocapitalize: "none", spellcheck: false, maxlength: about.max_words_length };
  for (const [name, value] of Object.entries({ ...attributes, ...typing })) input.setAttribute(name, value);
  input.after(list);
  close();
}
