// Stands where the server would, for the gallery and the forms of an exported site.
//
// Each comes with the export, blank. Python makes any other, which is shown in its place, since a
// real visit to it would start Python again.

import { ask, pageOf, ready } from "./asking.js";
import { host } from "./host.js";
import { showMatches } from "./matches.js";
import { keepOffline } from "./offline.js";
import { addressOf, Place } from "./shelf.js";

const FIELDS = "form :is(input:not([type=hidden], [type=file]), select, textarea)";
const fields = () => [...document.querySelectorAll(FIELDS)];
const HERE = pageOf(location);
const isHere = (address) => HERE !== "index" && pageOf(address) === HERE;
const ignore = () => {}; // asking.js has said what went wrong

/** Shows a page in the place of this one, once its stylesheets have come. */
async function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const parts = (root) => [...root.head.querySelectorAll("[rel=stylesheet], script[src]")];
  const [before, wanted] = [parts(document), parts(page)];
  const lacks = (list, part) => !list.some((other) => other.isEqualNode(part));
  const added = wanted.filter((part) => lacks(before, part));
  const add = (part) =>
    new Promise((resolve) => {
      const fresh = document.createRange().createContextualFragment(part.outerHTML).firstChild;
      document.head.append(Object.assign(fresh, { onload: resolve, onerror: resolve }));
    });
  await Promise.all(added.map(add));
  for (const part of before) if (part.rel && lacks(wanted, part)) part.remove();
  const shown = fields();
  const focus = shown.indexOf(document.activeElement);
  document.title = page.title;
  document.body.replaceWith(page.body);
  return { shown, focus };
}

const announce = () => document.dispatchEvent(new Event("dragonwidgets:page"));

function refuse(words) {
  const message = Object.assign(document.createElement("p"), {
    className: "message",
    role: "alert",
  });
  message.append(words);
  document.querySelector("main > .message")?.remove();
  document.querySelector("main").prepend(message);
  message.scrollIntoView({ block: "nearest" });
}

async function follow(answer, address) {
  if (answer.refusal) return refuse(answer.refusal);
  if (answer.entry) {
    const place = new Place(answer.entry.link, null);
    const trouble = place.save([answer.entry]);
    if (!trouble) return location.assign(addressOf(place));
    return follow(await ask("unsaved", { trouble }));
  }
  if (answer.address)
    return isHere(answer.address) ? go(answer.address) : location.assign(answer.address);
  if (answer.name) {
    const href = URL.createObjectURL(new Blob([answer.text], { type: answer.kind }));
    return Object.assign(document.createElement("a"), { href, download: answer.name }).click();
  }
  if (address) history.pushState(null, "", address);
  await show(answer.html);
  scrollTo(0, 0);
  document.querySelector("main [autofocus]:not(dialog *)")?.focus();
  announce();
}

const go = async (address) => follow(await ask(address), address);

/** Sends what the form has once Python runs, and again if that changes before the answer. */
async function send(form, button) {
  await ready();
  if (form.method === "post") {
    const picker = form.elements.file;
    const [file] = picker.files;
    const data = new Uint8Array(await file.arrayBuffer());
    picker.value = "";
    return follow(await ask(form.action, { file: file.name }, data));
  }
  const addressNow = () => {
    const query = new URLSearchParams(new FormData(form));
    if (button?.name) query.append(button.name, button.value);
    return `${form.action}?${query}`;
  };
  const address = addressNow();
  const answer = await ask(address);
  return address === addressNow() ? follow(answer, address) : send(form, button);
}

const edited = new Set();
let pressed = null; // while the form waits for its values

/** Whether a field is no longer as its page came. On a slow line, people type before this runs. */
function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (!field.options) return field.value && field.value !== field.defaultValue;
  const usual = [...field.options].findIndex((option) => option.defaultSelected);
  return field.selectedIndex !== Math.max(0, usual);
}

/** Empties the blank form until Python has this address's own. What is typed meanwhile stays. */
async function fillIn(typed = []) {
  document.body.ariaBusy = "true";
  for (const form of document.forms) form.noValidate = true;
  edited.clear();
  for (const field of fields()) {
    if (typed.includes(field)) edited.add(field);
    else if (field.type === "checkbox")
      Object.assign(field, { checked: false, indeterminate: true });
    else if (field.options) field.selectedIndex = -1;
    else field.value = "";
  }
  await ready();
  const answer = await ask(location.href);
  if (answer.address) return location.replace(answer.address);
  if (answer.refusal) {
    document.querySelector("main").replaceChildren();
    return refuse(answer.refusal);
  }
  if (answer.name) {
    follow(answer);
    const rest = new URLSearchParams(location.search);
    rest.delete("download");
    history.replaceState(null, "", `?${rest}`);
    return fillIn([...edited]);
  }
  const { shown, focus } = await show(answer.html);
  const named = (list, field) => list.filter(({ name }) => name === field.name);
  const twinOf = (field) => field && named(fields(), field)[named(shown, field).indexOf(field)];
  const twins = [...edited].filter(twinOf).map((field) => {
    const part = field.type === "checkbox" ? "checked" : "value";
    return Object.assign(twinOf(field), { [part]: field[part] });
  });
  twinOf(shown[focus])?.focus();
  announce();
  for (const type of ["input", "change"])
    twins[0]?.dispatchEvent(new Event(type, { bubbles: true }));
  const isPressed = ({ name, value }) => name === pressed?.name && value === pressed.value;
  [...document.querySelectorAll("form button")].find(isPressed)?.click();
  pressed = null;
}

document.addEventListener("input", ({ target }) => edited.add(target));
// On the window, so that a form's own script has had its say.
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method === "dialog") return;
  event.preventDefault();
  if (document.body.ariaBusy && event.submitter) pressed = event.submitter;
  else send(event.target, event.submitter).catch(ignore);
});
window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href*='?']");
  if (!link || !isHere(link.href) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href).catch(ignore);
});

host.ready = ready;
host.page = async (address) => {
  const { html, refusal } = await ask(address);
  if (refusal) refuse(refusal);
  return html;
};

if (HERE !== "index") window.addEventListener("popstate", () => fillIn().catch(ignore));
if (HERE === "table") {
  const blanks = [...document.querySelectorAll("template[data-query]")];
  const board = new URLSearchParams(location.search).get("setup");
  const exact = blanks.find(({ dataset }) => `?${dataset.query}` === location.search);
  const blank = exact ?? blanks.find(({ dataset }) => dataset.query === `setup=${board}`);
  if (blank) document.title = blank.dataset.title;
  document.querySelector("main").replaceChildren(blank?.content ?? "");
  (exact ? ready({ quietly: true }) : fillIn()).then(keepOffline, ignore);
} else if (HERE === "make") {
  const typed = fields().filter(isChanged);
  (location.search ? fillIn(typed) : ready({ quietly: true })).then(keepOffline, ignore);
} else {
  showMatches();
  for (const type of ["storage", "pageshow"])
    window.addEventListener(type, (event) => event.persisted === false || showMatches());
  window.addEventListener("load", async () => {
    document.getElementById("offline").hidden = !(await keepOffline());
  });
}
