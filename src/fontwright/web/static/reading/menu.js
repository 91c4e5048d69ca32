// The reader's own data: font, report, texts, export and deletion.

import { byId, element } from "../dom.js";
import { conclude, outdate } from "./screen.js";
import { addText, deleteReader, getTexts, previewText, removeText } from "./server.js";

const MAX_TEXT_BYTES = 2_000_000; // the server's limit, known here so that a huge file is not even read
const menu = byId("menu");
let deletion = null; // what the reader is being asked to confirm

export function updateMenu({ name, usual_name: usualName, passages_left: left, has_font: hasFont, phase, choice, in_study }) {
  byId("menu-books").hidden = in_study;
  byId("open-menu").hidden = false;
  byId("menu-choices").hidden = choice === 1;
  byId("menu-font").hidden = !hasFont;
  byId("menu-font").textContent = phase === "search" ? "Download the best font so far" : "Download your font";
  byId("menu-summary").textContent = `Reader: ${name}. Usual font: ${usualName}. Unread passages: ${left}.`;
}

export const menuIsOpen = () => menu.open;

export function chooseText() {
  if (!menu.open) open();
  byId("text-file").click();
}

function open() {
  askToDelete(null);
  menu.showModal();
  reporting(listTexts)();
}

function say(message) {
  byId("menu-message").textContent = message;
  if (message) byId("menu-message").scrollIntoView({ block: "nearest" });
}

/** A listener that shows the error that `task` throws. */
const reporting = (task) => (event) => task(event).catch((error) => say(error.message));

/** `asked` has a `question`, the labels `keep` and `proceed`, and the function to `run`. Null shows the menu again. */
function askToDelete(asked) {
  deletion = asked;
  say("");
  byId("menu-items").hidden = !!asked;
  byId("menu-confirm").hidden = !asked;
  byId("menu-question").textContent = asked?.question;
  byId("keep").textContent = asked?.keep;
  byId("delete").textContent = asked?.proceed;
  byId(asked ? "keep" : "close-menu").focus();
}

/** A request that has left cannot be called back, so nothing offers to meanwhile. */
async function proceed() {
  byId("keep").disabled = byId("delete").disabled = true;
  say("Deleting…");
  try {
    await deletion.run();
  } finally {
    byId("keep").disabled = byId("delete").disabled = false;
    if (menu.open && deletion) byId("keep").focus();
  }
}

const EVERYTHING = {
  question: "Delete your font, your texts and books, your choices and all your trials? This cannot be undone.",
  keep: "Keep them",
  proceed: "Delete everything",
  async run() {
    await deleteReader();
    menu.close();
    byId("open-menu").hidden = true;
    byId("progress").replaceChildren();
    conclude("deleted", [element("h1", {}, "Your data is deleted"), element("p.lead", {}, "You can close this page.")]);
  },
};

const oneText = (name) => ({
  question: `Remove ${name}? No more of it will come. The trials that you have read are kept.`,
  keep: "Keep it",
  proceed: "Remove the text",
  async run() {
    const { summary } = await removeText(name);
    askToDelete(null);
    await textsChanged(summary);
  },
});

async function upload({ target: input }) {
  const [file] = input.files;
  if (!file) return;
  try {
    if (file.size > MAX_TEXT_BYTES) throw new Error(`${file.name} is larger than 2 MB, the limit for a text.`);
    say("Cutting it into passages…");
    await textsChanged((await addText(file.name, await file.arrayBuffer())).summary);
  } finally {
    input.value = "";
  }
}

function textsChanged(summary) {
  say(summary);
  outdate();
  return listTexts();
}

async function listTexts() {
  const texts = await getTexts();
  byId("menu-texts").replaceChildren(...texts.map(textItem));
  byId("menu-texts").hidden = texts.length === 0;
}

function textItem({ name, passages, unread }) {
  const openings = element("ol.small", { tabindex: 0, "aria-label": "How each unread passage begins", translate: "no" });
  const count = element("span.quiet.small", {}, `${unread} of ${passages} passages unread`);
  const preview = element("details", {}, element("summary", {}, element("bdi", {}, name), " ", count), openings);
  const fill = async () => {
    if (!preview.open) return;
    openings.replaceChildren(...(await previewText(name)).map((opening) => element("li", {}, opening)));
  };
  preview.addEventListener("toggle", reporting(fill));
  const remove = element("button.button.plain", { "aria-label": `Remove ${name}` }, "Remove");
  remove.addEventListener("click", () => askToDelete(oneText(name)));
  return element("li", {}, preview, remove);
}

byId("open-menu").addEventListener("click", open);
byId("close-menu").addEventListener("click", () => menu.close());
byId("menu-text").addEventListener("click", chooseText);
byId("text-file").addEventListener("change", reporting(upload));
byId("menu-delete").addEventListener("click", () => askToDelete(EVERYTHING));
byId("keep").addEventListener("click", () => askToDelete(null));
byId("delete").addEventListener("click", reporting(proceed));
// Back to the screen, or the next Space would open the menu again.
menu.addEventListener("close", () => document.querySelector("main h1")?.focus());
