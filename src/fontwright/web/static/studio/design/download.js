// Taking the design away: as font files, as a wordmark, or as the command that makes it.

import { byId, element } from "../../dom.js";
import { about, download, json, reportIn } from "../server.js";
import { change, pick, sampleText, state } from "../state.js";
import { follow } from "./following.js";

const FILES = ["name", "format", "family", "variable"];
const form = byId("download");
let shownFont;
let busy = false;

/** `shown` resolves to the font on the page. */
export function showDownload(shown) {
  shownFont = shown;
  if (byId("name").value !== (state.name ?? "")) byId("name").value = state.name ?? "";
  form.elements.format.value = state.format ?? "ttf";
  byId("family").checked = Boolean(state.family);
  byId("variable").checked = Boolean(state.variable);
  form.querySelector("[value=otf]").disabled = Boolean(state.variable);
  if (!busy) byId("download-status").textContent = "";
}

async function save(route, choices) {
  if (busy) return;
  busy = true;
  byId("download-status").textContent = "Making the file…";
  try {
    const fileName = await download(route, { ...(await shownFont()).recipe, ...choices });
    byId("download-status").textContent = `Downloaded ${fileName}.`;
  } catch (error) {
    byId("download-status").textContent = "";
    reportIn("download-status")(error);
  }
  busy = false;
}

const commandQuery = (recipe) => ({ ...recipe, ...pick([...FILES, "file"]) });

async function showCommand(recipe, signal) {
  byId("command").replaceChildren();
  const command = await json("studio/command", commandQuery(recipe), { signal });
  byId("command").append(...command.split(/( )/).map((part) => (part.trim() ? element("span", {}, part) : part)));
  const needsFile = state.like && !command.startsWith("fontwright generate --address");
  byId("command-status").textContent = needsFile ? `Run it in the folder that holds ${state.file}.` : "";
}

/** A page that is served without HTTPS to another computer has no clipboard. */
async function copyCommand() {
  const command = byId("command").textContent;
  if (byId("commanding").classList.contains("stale") || !command) return;
  getSelection().selectAllChildren(byId("command"));
  const copied = await navigator.clipboard?.writeText(command).then(() => true, () => false);
  byId("command-status").textContent = copied ? "Copied." : "It is selected, ready for you to copy.";
}

async function showNearest(recipe, signal) {
  byId("nearest-families").textContent = byId("nearest").open ? "Comparing…" : "";
  if (byId("nearest").open) byId("nearest-families").textContent = await json("studio/nearest", recipe, { signal });
}

follow(byId("commanding"), showCommand, reportIn("command-status"), { keyOf: commandQuery });
const refreshNearest = follow(byId("nearest"), showNearest, reportIn("nearest-families"), {
  keyOf: (recipe) => [recipe, byId("nearest").open],
});
byId("nearest").addEventListener("toggle", refreshNearest);
byId("copy").addEventListener("click", copyCommand);
byId("wordmark").addEventListener("click", () => save("studio/wordmark", { ...pick(["name"]), text: sampleText() }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save("studio/download", pick(FILES));
});
form.addEventListener("input", () => {
  const [family, variable] = ["family", "variable"].map((id) => (byId(id).checked ? "1" : ""));
  const chosen = form.elements.format.value;
  const format = variable && chosen === "otf" ? "ttf" : chosen;
  change({ name: byId("name").value, format, family, variable }, "download");
});
byId("name").maxLength = about.max_name_length;
