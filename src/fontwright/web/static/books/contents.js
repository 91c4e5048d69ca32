// The list of a book's chapters, and a slider for any other place.

import { byId, element } from "../dom.js";

const MAX_DEPTH = 3;

export const percentOf = (book, place) => Math.floor((100 * place) / book.length);

export const chapterAt = (book, place) => book.contents.findLast(([, start]) => start <= place);

/** `jump` is called with the place that the reader picks, if they pick one. */
export function showContents(book, place, jump) {
  const dialog = byId("contents");
  const current = chapterAt(book, place);
  const item = (chapter) => {
    const [title, start, depth] = chapter;
    const button = element(
      "button",
      { style: { "--depth": Math.min(depth, MAX_DEPTH) } },
      element("bdi", { lang: book.language }, title),
      element("span.quiet.small", {}, `${percentOf(book, start)}\u00a0%`),
    );
    if (chapter === current) button.setAttribute("aria-current", "true");
    button.addEventListener("click", () => {
      dialog.close();
      jump(start);
    });
    return element("li", {}, button);
  };
  byId("contents-title").textContent = book.title;
  byId("chapters").replaceChildren(...book.contents.map(item));
  const seek = byId("seek");
  seek.value = percentOf(book, place);
  seek.oninput = () => (byId("sought").textContent = `${seek.value}\u00a0%`);
  seek.oninput();
  seek.onchange = () => jump(Math.min(book.length - 1, Math.ceil((seek.value * book.length) / 100)), true);
  dialog.showModal();
  dialog.querySelector("[aria-current]")?.focus();
}

byId("close-contents").addEventListener("click", () => byId("contents").close());
// Back to the text, or the next Space would open the list again.
byId("contents").addEventListener("close", () => byId("page").focus());
