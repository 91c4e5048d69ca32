// The reader's own data: font, report, texts, export and deletion.

import { byId, element } from "../dom.js";
import { outdate, present } from "./screen.js";
import { addText, deleteReader } from "./server.js";

const MAX_TEXT_BYTES = 2_000_000; // the server's limit, known here so that a huge file is not even read
const menu = byId("menu");

export function updateMenu({ name, usual_name: usualName, passages_left: left, has_font: hasFont, phase }) {
  byId("open-menu").hidden = false;
  byId("menu-font").hidden = !hasFont;
  byId("menu-font").textContent = phase === "search" ? "Download the best font so far" : "Download your font";
  byId("menu-summary").textContent = `Reader: ${name}. Usual font: ${usualName}. Unread passages: ${left}.`;
}

export function chooseText() {
  if (!menu.open) open();
  byId("text-file").click();
}

function open() {
  askToDelete(false);
  say("");
  menu.showModal();
}

function askToDelete(asking) {
  byId("menu-items").hidden = asking;
  byId("menu-confirm").hidden = !asking;
  byId(asking ? "keep" : "close-menu").focus();
}

function say(message) {
  byId("menu-message").textContent = message;
}

async function upload({ target: input }) {
  const [file] = input.files;
  if (!file) return;
  try {
    if (file.size > MAX_TEXT_BYTES) throw new Error(`${file.name} is larger than 2 MB, the limit for a text.`);
    say("Cutting it into passages…");
    say((await addText(file.name, await file.arrayBuffer())).summary);
    outdate();
  } catch (error) {
    say(error.message);
  } finally {
    input.value = "";
  }
}

async function erase() {
  try {
    await deleteReader();
  } catch (error) {
    return say(error.message);
  }
  menu.close();
  byId("open-menu").hidden = true;
  byId("progress").replaceChildren();
  present("deleted", [element("h1", {}, "Your data is deleted"), element("p.lead", {}, "You can close this page.")]);
}

byId("open-menu").addEventListener("click", open);
byId("close-menu").addEventListener("click", () => menu.close());
byId("menu-text").addEventListener("click", chooseText);
byId("text-file").addEventListener("change", upload);
byId("menu-delete").addEventListener("click", () => askToDelete(true));
byId("keep").addEventListener("click", () => askToDelete(false));
byId("delete").addEventListener("click", erase);
// Back to the screen, or the next Space would open the menu again.
menu.addEventListener("close", () => document.querySelector("main h1")?.focus());
