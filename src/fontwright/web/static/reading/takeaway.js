// “Take it with you”, on the result page: fonts for an e-reader, a browser extension, and the reader's own book.

import { element } from "../dom.js";

const NO_SERVER = "The server did not answer. Try again once it is back.";
const KEPT_MS = 60_000; // for the browser to save a download

async function ask(path, options) {
  const response = await fetch(`takeaway/${path}`, options).catch(() => Promise.reject(new Error(NO_SERVER)));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({})); // a proxy's refusal is not JSON
  throw new Error(error || `The server failed, with status ${response.status}.`);
}

async function save(response) {
  const [, plain, encoded] = response.headers.get("Content-Disposition").match(/filename(?:="(.*)"|\*=UTF-8''(.*))/);
  const name = plain ?? decodeURIComponent(encoded);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return name;
}

function offer(id, title, summary, label) {
  const button = element("button.button", { id: `take-${id}` }, label);
  const message = element("p.small.outcome", { id: `take-${id}-outcome`, role: "status" });
  const help = element("div.help");
  const card = element("section.card", {}, element("h3", {}, title), element("p", {}, summary), button, message, help);

  async function download(path, options) {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    message.classList.remove("refused");
    message.textContent = "Making it, which takes a few seconds.";
    try {
      message.textContent = `Downloaded ${await save(await ask(path, options))}.`;
    } catch (error) {
      message.classList.add("refused");
      message.textContent = error.message;
    }
    button.ariaDisabled = null;
  }

  const explain = (note, guides = []) => help.append(element("p.quiet.small", {}, note), ...guides.map(guide));
  return { card, button, download, explain };
}

function guide({ title, steps }) {
  const items = steps.map((step) => element("li", {}, step));
  return element("details", {}, element("summary", {}, title), element("ol.small", {}, items));
}

export function takeaway() {
  const fonts = offer(
    "fonts",
    "On an e-reader or a computer",
    "Your font in regular, italic, bold and bold italic, with your spacing built in.",
    "Download the four styles",
  );
  const extension = offer(
    "extension",
    "On the web",
    "An extension for your browser, which holds your font and layout.",
    "Download the extension",
  );
  const book = offer(
    "book",
    "In a book of your own",
    "A copy of an EPUB without DRM, in your font and layout. Your file stays as it is, and Fontwright keeps neither.",
    "Choose an EPUB",
  );
  const chooser = element("input", { id: "take-book-file", type: "file", accept: ".epub", hidden: "" });

  fonts.button.addEventListener("click", () => fonts.download("fonts"));
  extension.button.addEventListener("click", () => extension.download("extension"));
  book.button.addEventListener("click", () => book.button.ariaDisabled || chooser.click());
  chooser.addEventListener("change", () => {
    const [file] = chooser.files;
    if (file) book.download(`book?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
    chooser.value = "";
  });
  ask("steps")
    .then((response) => response.json())
    .then((steps) => {
      fonts.explain(steps.setting, steps.e_readers);
      extension.explain(steps.browser_use, steps.browsers);
      book.explain(steps.book_use);
    })
    .catch(() => [fonts, extension].forEach((one) => one.explain("The download holds the steps to install it.")));

  const heading = element("h2", {}, "Take it with you");
  return element("section.takeaway", {}, heading, fonts.card, extension.card, book.card, chooser);
}
