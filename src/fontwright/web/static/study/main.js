// The researcher's overview. Every change is answered with the whole overview, which is also asked for
// at intervals while the page is in sight.

import { byId, element } from "../dom.js";

const LANGUAGES = { en: "English", de: "German" };
const PARTS = { choose: "Choices", search: "Search", confirm: "Blind test" };
const PLANS = { any: "route of their choice", choose: "choices, then the test", both: "choices, then the search" };
const LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/;
const MESSAGE_MS = 6000;
const REFRESH_MS = 30_000;
const ANSWER_MS = 20_000;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const rows = new Map(); // by participant's id: their item in the list, and what it was drawn from
let messageTimer;
let asked = 0; // overviews
let shown = null; // the overview on screen, with its place among those asked for and its time
let adding = false;

async function request(path, method = "GET", body = undefined) {
  const response = await fetch(path, { method, body, signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) throw new Error(answer?.error ?? "The server does not answer. Is the study still being served?");
  return answer;
}

/** An error stays until the next action. */
function say(message, { error = false } = {}) {
  clearTimeout(messageTimer);
  byId("message").textContent = message;
  byId("message").classList.toggle("error", error);
  if (!error) messageTimer = setTimeout(() => (byId("message").textContent = ""), MESSAGE_MS);
}

/** A listener that shows the message that `action` resolves to, or the error that it throws. */
const reporting = (action) => async (event) => {
  event?.preventDefault();
  try {
    say((await action()) ?? "");
  } catch (error) {
    say(error.message, { error: true });
  }
};

function confirmed(question, consequence, verb) {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  byId("consequence").textContent = consequence;
  byId("proceed").textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(!!dialog.returnValue), { once: true }));
}

/** Asks for what is answered with the overview, and shows that, unless the answer to a later request came first. */
async function update(...call) {
  const place = ++asked;
  const study = await request(...call);
  if (shown?.place > place) return;
  shown = { study, place, at: Date.now() };
  show(study);
}

/** Resolves to whether the page is up to date. If it is not, a notice says so until it is. */
async function refresh() {
  try {
    await update("overview");
    return true;
  } catch (error) {
    const notice = `${shown ? `Out of date: this page is as of ${when.format(shown.at)}. ` : ""}${error.message}`;
    if (byId("stale").textContent !== notice) byId("stale").textContent = notice;
    return false;
  }
}

function show(study) {
  const { participants } = study;
  const count = (test) => participants.filter(test).length;
  const through = (phase) => (one) => one.progress.some((part) => part.phase === phase && part.done >= part.total);
  byId("export-choices").hidden = study.plan === "search";
  document.title = `${study.title} · Fontwright`;
  byId("title").textContent = study.title;
  byId("settings").textContent = [
    study.words && `Fonts for “${study.words}”`,
    `${LANGUAGES[study.language]} passages`,
    study.protocol === "adaptifont" && "AdaptiFont protocol",
    PLANS[study.plan],
    study.layout_axes.length > 0 && `layout searched: ${study.layout_axes.join(", ")}`,
    `${study.layout_axes.includes("size") ? "usual " : ""}x-height ${study.x_height_px} px`,
    `tested against ${study.usual_name}`,
  ]
    .filter(Boolean)
    .join(" · ");
  byId("summary").textContent =
    `${participants.length} enrolled, ${count((one) => one.last_read_at)} begun, ` +
    (study.plan === "search" ? "" : `${count(through("choose"))} through the choices, `) +
    (study.plan === "choose" ? "" : `${count(through("search"))} through the search, `) +
    `${count((one) => one.finding)} with a verdict.${study.removed ? ` ${study.removed} withdrawn or deleted.` : ""}`;
  byId("local").hidden = !participants.some(({ link }) => LOCAL.test(new URL(link).hostname));
  byId("numbered").max = study.room;
  byId("updated").textContent = `As of ${clock.format(shown.at)}.`;
  byId("stale").textContent = "";
  showRows(participants);
}

/** Only those that have changed are drawn again, and the keyboard's focus stays where it is. */
function showRows(participants) {
  for (const [id, { item }] of rows) {
    if (participants.some((one) => one.id === id)) continue;
    item.remove();
    rows.delete(id);
  }
  for (const participant of participants) {
    const [old, source] = [rows.get(participant.id), JSON.stringify(participant)];
    if (old?.source === source) continue;
    const item = row(participant);
    const focused = old?.item.contains(document.activeElement) && document.activeElement;
    if (old) old.item.replaceWith(item);
    else byId("participants").append(item);
    if (focused) [...item.querySelectorAll(focused.tagName)].find((one) => one.textContent === focused.textContent)?.focus();
    rows.set(participant.id, { item, source });
  }
}

function row(participant) {
  const { id, name, link, last_read_at: lastRead } = participant;
  const whose = () => element("span.visually-hidden", {}, ` for ${name}`);
  const button = (spec, label, action) => {
    const made = element(spec, {}, label, whose());
    made.addEventListener("click", reporting(() => action(participant)));
    return made;
  };
  const address = element("input.address", { id: `link-${id}`, readonly: "", value: link, "aria-label": `Link of ${name}` });
  address.addEventListener("focus", () => address.select());
  return element(
    "li.card",
    {},
    element(
      "div",
      {},
      element("h3", {}, name),
      element("p.quiet.small", {}, lastRead ? `Last read ${when.format(1000 * lastRead)}` : "Not begun"),
      participant.finding && element("p.small", {}, participant.finding),
    ),
    element("div.meters", {}, participant.progress.filter(({ phase }) => phase in PARTS).map(meter)),
    address,
    element(
      "div.choices",
      {},
      button("button.button", "Copy link", copyLink),
      lastRead && element("a.button", { href: `participants/${id}/report`, target: "_blank" }, "Report", whose()),
      button("button.button.plain", "New link", replaceLink),
      button("button.button.plain.danger", "Delete", remove),
    ),
  );
}

function meter({ phase, done, total }) {
  const text = element("span", {}, `${PARTS[phase]}: ${done} of ${total}`);
  return element("label.meter.small", {}, text, element("progress", { value: done, max: total }));
}

async function copyLink({ id, name, link }) {
  if (!navigator.clipboard) {
    byId(`link-${id}`).focus(); // over plain HTTP a page may not write to the clipboard
    return "The link is selected. Copy it with Ctrl-C, or with a long press.";
  }
  await navigator.clipboard.writeText(link);
  return `Copied the link of ${name}.`;
}

async function replaceLink({ id, name }) {
  const consequence = "The old link stops working at once. Their trials are kept, and go on under the new link.";
  if (!(await confirmed(`Give ${name} a new link?`, consequence, "Replace the link"))) return;
  await update(`participants/${id}/link`, "POST");
  byId(`link-${id}`).focus();
  return `${name} has a new link. Send it to them.`;
}

async function remove({ id, name }) {
  if (!(await confirmed(`Delete ${name}?`, "Their trials, texts and font are erased for good.", "Delete"))) return;
  await update(`participants/${id}`, "DELETE");
  byId("participants-title").focus();
  return `Deleted ${name}.`;
}

/** The request names the list that it adds to, so the server refuses it a second time even if its answer was lost. */
async function add() {
  if (adding) return "Adding…";
  adding = true;
  const query = new URLSearchParams({ numbered: byId("numbered").valueAsNumber || 0, enrolled: shown?.study.enrolled ?? 0 });
  try {
    await update(`participants?${query}`, "POST", byId("names").value);
  } catch (error) {
    await refresh();
    throw error;
  } finally {
    adding = false;
  }
  byId("add").reset();
  return `The study now has ${shown.study.participants.length} enrolled.`;
}

async function takeNames() {
  const [file] = byId("names-file").files;
  if (!file) return;
  const { text } = await request("names", "POST", file).finally(() => (byId("names-file").value = ""));
  byId("names").value = [byId("names").value.trimEnd(), text].filter(Boolean).join("\n");
  byId("submit").focus();
  return `Look over the names from ${file.name}, and then choose Add.`;
}

async function replaceOwnLink() {
  const consequence = "This address stops working, and the page moves to a new one. Participants’ links stay as they are.";
  if (await confirmed("Replace this page’s link?", consequence, "Replace the link")) {
    location.replace((await request("link", "POST")).link);
  }
}

async function keepFresh() {
  if (!document.hidden) await refresh();
  setTimeout(keepFresh, REFRESH_MS);
}

/** By a double click's second click the list has moved or a dialog has opened, so it may land on any button. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button, a")) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("click", ignoreSecondClick, { capture: true });
document.addEventListener("visibilitychange", () => document.hidden || refresh());
byId("refresh").addEventListener("click", reporting(async () => ((await refresh()) ? "Up to date." : "")));
byId("choose-names").addEventListener("click", () => byId("names-file").click());
byId("names-file").addEventListener("change", reporting(takeNames));
byId("add").addEventListener("submit", reporting(add));
byId("replace-own").addEventListener("click", reporting(replaceOwnLink));
byId("cancel").addEventListener("click", () => byId("confirm").close());
byId("proceed").addEventListener("click", () => byId("confirm").close("proceed"));
keepFresh();
