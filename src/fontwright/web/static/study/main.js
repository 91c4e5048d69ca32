// The researcher's overview. Every change is answered with the whole overview, which is then drawn afresh.

import { byId, element } from "../dom.js";

const LANGUAGES = { en: "English", de: "German" };
const LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/;
const MESSAGE_MS = 6000;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let messageTimer;

async function request(path, method = "GET", body = undefined) {
  const response = await fetch(path, { method, body }).catch(() => null);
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

function show(study) {
  const { participants } = study;
  const count = (test) => participants.filter(test).length;
  document.title = `${study.title} · Fontwright`;
  byId("title").textContent = study.title;
  byId("settings").textContent = [
    study.words && `Fonts for “${study.words}”`,
    `${LANGUAGES[study.language]} passages`,
    study.protocol === "adaptifont" && "AdaptiFont protocol",
    `x-height ${study.x_height_px} px`,
    `tested against ${study.usual_name}`,
  ]
    .filter(Boolean)
    .join(" · ");
  byId("summary").textContent =
    `${participants.length} enrolled, ${count((one) => one.last_read_at)} begun, ` +
    `${count(({ search }) => search.done >= search.total)} through the search, ` +
    `${count((one) => one.finding)} with a verdict.${study.removed ? ` ${study.removed} withdrawn or deleted.` : ""}`;
  byId("local").hidden = !participants.some(({ link }) => LOCAL.test(new URL(link).hostname));
  byId("participants").replaceChildren(...participants.map(row));
  byId("numbered").max = study.room;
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
    element("div.meters", {}, meter("Search", participant.search), meter("Blind test", participant.confirmation)),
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

function meter(label, { done, total }) {
  const text = element("span", {}, `${label}: ${done} of ${total}`);
  return element("label.small", {}, text, element("progress", { value: done, max: total }));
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
  show(await request(`participants/${id}/link`, "POST"));
  byId(`link-${id}`).focus();
  return `${name} has a new link. Send it to them.`;
}

async function remove({ id, name }) {
  if (!(await confirmed(`Delete ${name}?`, "Their trials, texts and font are erased for good.", "Delete"))) return;
  show(await request(`participants/${id}`, "DELETE"));
  byId("participants-title").focus();
  return `Deleted ${name}.`;
}

async function add() {
  const numbered = byId("numbered").valueAsNumber || 0;
  const study = await request(`participants?numbered=${numbered}`, "POST", byId("names").value);
  byId("add").reset();
  show(study);
  return `The study now has ${study.participants.length} enrolled.`;
}

async function replaceOwnLink() {
  const consequence = "This address stops working, and the page moves to a new one. Participants’ links stay as they are.";
  if (await confirmed("Replace this page’s link?", consequence, "Replace the link")) {
    location.replace((await request("link", "POST")).link);
  }
}

const load = async () => show(await request("overview"));

byId("refresh").addEventListener("click", reporting(() => load().then(() => "Up to date.")));
byId("add").addEventListener("submit", reporting(add));
byId("replace-own").addEventListener("click", reporting(replaceOwnLink));
byId("cancel").addEventListener("click", () => byId("confirm").close());
byId("proceed").addEventListener("click", () => byId("confirm").close("proceed"));
reporting(load)();
