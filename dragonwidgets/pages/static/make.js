// The page that makes a board. The form holds the whole board, and every button sends it.
// A tap on a square only edits the form. The host checks it, and draws the picture.

import { host, onEachPage } from "./host.js";
import { keepBoard, keyFor } from "./made-boards.js";

const byId = (id) => document.getElementById(id);
const SEPARATORS = {
  jumps: [", ", "-"],
  again: [", ", ""],
  miss: [", ", ":"],
  labels: ["\n", ": "],
};
const LABEL = /^ *(\d{1,4})(?: *(?::(?![0-5]\d(?!\d))|[.)](?![\d.])|[,-](?! *\d))| )/;
const NUMBERS = /^(\d+)(?:$| *(?:[-:>→]+|to) *(?=\d+$))/;

let form, dialog, choices, fields;
let checked; // the form as the host last accepted it
let key; // under which the gallery lists this board
let kept; // the board as it was opened, or last kept
let wanted; // the button that waits for the host's answer
let square = 0;
let aim = 0; // 1 while a ladder waits for its end, and -1 for a snake
let latest = 0;

const query = () => String(new URLSearchParams(new FormData(form)));

/** The link is of the board before this edit, so it goes until the host has answered. */
function noteEdit() {
  byId("link").textContent = byId("link").dataset.awaited;
  byId("upload").action = `${form.action}?${query()}`;
}

function keep(made, title, picture = byId("result").querySelector("svg")) {
  byId("unlisted").hidden = keepBoard(key, made, title, picture);
  kept = made;
}

/** Has the host check and draw the form, and then presses any button that waits for that. */
async function update({ quietly = false } = {}) {
  noteEdit();
  const number = ++latest;
  if (!quietly) history.replaceState(null, "", `${form.action}?${query()}`);
  let sent, text;
  try {
    await host.ready({ quietly });
    if (number !== latest) return;
    sent = query();
    text = await host.page(`${form.action}?${sent}`);
  } catch {} // it is said below
  if (number !== latest || !form.isConnected) return;
  const page = new DOMParser().parseFromString(text ?? "", "text/html");
  const answer = page.getElementById("board");
  if (!answer) {
    const words = page.querySelector("main > .message")?.textContent ?? form.dataset.unanswered;
    document.querySelector(".length").textContent = words;
    wanted = null;
    return;
  }
  const fresh = sent === query();
  for (const id of ["result", "sentences", ...(fresh ? ["link"] : [])])
    byId(id).replaceWith(page.getElementById(id));
  showAim();
  const { made, title } = answer.elements;
  if (made.value !== kept && !byId("mistake")) keep(made.value, title.value);
  if (fresh) accept(answer, quietly);
  else if (wanted) update(); // what was typed meanwhile is never overwritten
}

function accept(answer, quietly) {
  for (const name of ["made", ...Object.keys(SEPARATORS)]) {
    const value = answer.elements[name]?.value;
    if (fields[name] && fields[name].value !== value) fields[name].value = value;
  }
  byId("upload").action = `${form.action}?made=${fields.made.value}`;
  byId("result").querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  const button = wanted;
  wanted = null;
  if (byId("mistake")) return;
  if (!quietly) history.replaceState(null, "", byId("upload").action);
  checked = query();
  if (button) form.requestSubmit(button);
}

/** A button waits until the form is checked, so that the gallery lists the board that it gives. */
function onSubmit(event) {
  const button = event.submitter?.name ? event.submitter : null;
  if (button && checked === query()) return keep(fields.made.value, fields.title.value);
  event.preventDefault();
  wanted = button;
  update();
}

/** Each script's digits come in runs of ten, from zero. */
function digit(character) {
  let first = character.codePointAt(0);
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
  return (character.codePointAt(0) - first) % 10;
}

/** Reads digits and punctuation as pages/typed.py does. */
const plainly = (text) =>
  text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\p{Nd}/gu, digit)
    .replace(/\p{Cf}/gu, "")
    .replace(/[;،؛、､]/g, ",")
    .replace(/[\u2010-\u2015−ーｰ]/g, "-")
    .replace(/[٫。]/g, ".")
    .replace(/\s/g, " ");

function entries(name) {
  const text = fields[name].value;
  const parts = name === "labels" ? text.split("\n") : plainly(text).split(/,|(?<=\d) +(?=\d)/);
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** An entry's square, and what follows. One that the host would refuse is of no square. */
function parted(name, entry) {
  const found = plainly(entry).match(name === "labels" ? LABEL : NUMBERS);
  if (!found) return [];
  const number = new RegExp(`^(?:\\p{Cf}*.){${found[0].length}}`, "u");
  return [Number(found[1]), entry.replace(number, "").trim()];
}

/** What a field says of this square, after its number; undefined if nothing. */
function read(name) {
  return entries(name)
    .map((entry) => parted(name, entry))
    .find(([at]) => at === square)?.[1];
}

function write(name, value) {
  const [between, within] = SEPARATORS[name];
  const others = entries(name).filter((entry) => parted(name, entry)[0] !== square);
  const own = value === undefined ? [] : [`${square}${within}${value}`];
  fields[name].value = [...others, ...own].join(between);
  noteEdit();
}

function showSquare() {
  const end = read("jumps") === undefined ? undefined : Number(read("jumps"));
  const last = square === document.querySelectorAll("[data-square]").length;
  const on = {
    ladder: end > square,
    snake: end > 0 && end < square,
    back: end === 0,
    again: read("again") !== undefined,
    miss: read("miss") !== undefined,
  };
  for (const [name, pressed] of Object.entries(on)) {
    choices[name].setAttribute("aria-pressed", pressed);
    choices[name].disabled = last || (name === "snake" && square === 1);
  }
  for (const button of [choices.ladder, choices.snake])
    button.textContent = button.dataset[on[button.name] ? "on" : "off"].replace("#", end);
  choices.turns.value = on.miss ? read("miss") || "1" : "";
  choices.turns.disabled = last;
}

function showAim() {
  byId("aim").hidden = !aim;
  const words = byId("aim").dataset[aim > 0 ? "ladder" : "snake"].replace("#", square);
  byId("aim").firstElementChild.textContent = aim ? words : "";
  for (const cover of document.querySelectorAll("[data-square]")) {
    const way = Math.sign(cover.dataset.square - square);
    cover.classList.toggle("chosen", Boolean(aim) && !way);
    cover.classList.toggle("barred", Boolean(aim) && way === -aim);
  }
}

function tap(number) {
  if (!aim) {
    square = number;
    byId("square-title").textContent = byId("square-title").dataset.words.replace("#", square);
    choices.label.value = read("labels") ?? "";
    showSquare();
    dialog.showModal();
  } else if (Math.sign(number - square) !== -aim) {
    if (number !== square) write("jumps", number);
    aim = 0;
    showAim();
    update();
  }
}

function choose({ name, ariaPressed }) {
  const on = ariaPressed !== "true";
  if (name === "again" || name === "miss") {
    write(name, on ? { again: "", miss: 1 }[name] : undefined);
    // A missed turn would cancel the roll.
    if (on) write(name === "miss" ? "again" : "miss", undefined);
  } else if (name === "back" || !on) write("jumps", on ? 0 : undefined);
  else {
    aim = name === "ladder" ? 1 : -1;
    showAim();
    dialog.close();
  }
  showSquare();
}

function onClick({ target }) {
  if (target.dataset.square) tap(Number(target.dataset.square));
  else if (target === dialog) dialog.close();
  else if (target.matches("#square [aria-pressed]")) choose(target);
  else if (target.matches("#aim button")) tap(square);
  else if (target.matches(".note a"))
    keep(new URL(target.href).searchParams.get("made"), fields.title.value, null);
}

onEachPage(() => {
  // A site's form that still waits for its values is not the board yet.
  if (!byId("board") || document.body.ariaBusy) return;
  [form, dialog, aim] = [byId("board"), byId("square"), 0];
  [fields, choices] = [form.elements, dialog.querySelector("form").elements];
  [kept, checked, wanted] = [fields.made.value, null, null];
  // A new board never takes the place of another, even if it is the same for a while.
  key = keyFor(new URLSearchParams(location.search).has("made") ? kept : null);
  document.querySelector("main").addEventListener("click", onClick);
  choices.label.addEventListener("input", () =>
    write("labels", choices.label.value.trim() || undefined),
  );
  choices.turns.addEventListener("change", () => {
    write("miss", choices.turns.value || undefined);
    showSquare();
  });
  dialog.addEventListener("close", () => update());
  form.addEventListener("input", noteEdit);
  form.addEventListener("change", () => form.reportValidity() && update());
  form.addEventListener("submit", onSubmit);
  // An exported form does not know its site's address, and so has no link yet.
  if (!byId("link").textContent) update({ quietly: true });
});
// Going back to the page may bring back what was typed, but not its picture.
addEventListener("pageshow", ({ persisted }) => persisted && form?.isConnected && update());
