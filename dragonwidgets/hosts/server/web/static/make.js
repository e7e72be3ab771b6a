// The page that makes a board. The form holds the whole board, and every button sends it.
// A tap on a square only edits the form. The server checks it, and draws the picture.

const byId = (id) => document.getElementById(id);
const form = byId("board");
const dialog = byId("square");
const choices = dialog.querySelector("form").elements;
const fields = form.elements;
const SEPARATORS = {
  jumps: [", ", "-"],
  again: [", ", ""],
  miss: [", ", ":"],
  labels: ["\n", ": "],
};

let square = 0;
let aim = 0; // 1 while a ladder waits for its end, and -1 for a snake
let latest = 0;

const query = () => String(new URLSearchParams(new FormData(form)));

/** The link is of the board before this edit, so it goes until the server has answered. */
function noteEdit() {
  byId("link").textContent = "One moment…";
  byId("upload").action = `${form.action}?${query()}`;
}

async function update() {
  noteEdit();
  const [number, sent] = [++latest, query()];
  history.replaceState(null, "", `${form.action}?${sent}`);
  const text = await fetch(`${form.action}?${sent}`).then(
    (reply) => reply.text(),
    () => "",
  );
  if (number !== latest) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  const answer = page.getElementById("board");
  if (!answer) {
    const words = page.querySelector(".message")?.textContent;
    document.querySelector(".length").textContent =
      words ?? "The server does not answer. Try again.";
    return;
  }
  const fresh = sent === query();
  for (const id of ["result", "sentences", ...(fresh ? ["link"] : [])])
    byId(id).replaceWith(page.getElementById(id));
  showAim();
  if (!fresh) return; // what was typed meanwhile is never overwritten
  for (const name of ["made", ...Object.keys(SEPARATORS)]) {
    const value = answer.elements[name]?.value;
    if (fields[name] && fields[name].value !== value) fields[name].value = value;
  }
  byId("upload").action = `${form.action}?made=${fields.made.value}`;
  history.replaceState(null, "", byId("mistake") ? location.href : byId("upload").action);
  byId("result").querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
}

function entries(name) {
  const parts = fields[name].value.split(name === "labels" ? "\n" : /[,;、]|(?<=\d)\s+(?=\d)/);
  return parts.map((part) => part.trim()).filter(Boolean);
}

const squareOf = (entry) => Number.parseInt(entry.normalize("NFKC"), 10);

/** What a field says of this square, after its number; undefined if nothing. */
function read(name) {
  const entry = entries(name).find((each) => squareOf(each) === square);
  return entry?.replace(name === "labels" ? /^\p{Nd}+\s*[:：]?\s*/u : /^\p{Nd}+\P{Nd}*/u, "");
}

function write(name, value) {
  const [between, within] = SEPARATORS[name];
  const others = entries(name).filter((entry) => squareOf(entry) !== square);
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
  choices.ladder.textContent = on.ladder ? `Ladder to ${end}` : "Ladder";
  choices.snake.textContent = on.snake ? `Snake to ${end}` : "Snake";
  choices.turns.value = on.miss ? read("miss") || "1" : "";
  choices.turns.disabled = last;
}

function showAim() {
  byId("aim").hidden = !aim;
  const words = `Tap where the ${aim > 0 ? "ladder" : "snake"} from ${square} ends.`;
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
    byId("square-title").textContent = `Square ${square}`;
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

document.addEventListener("click", ({ target }) => {
  if (target.dataset.square) tap(Number(target.dataset.square));
  else if (target === dialog) dialog.close();
  else if (target.matches("#square [aria-pressed]")) choose(target);
  else if (target.matches("#aim button")) tap(square);
});
choices.label.addEventListener("input", () =>
  write("labels", choices.label.value.trim() || undefined),
);
choices.turns.addEventListener("change", () => {
  write("miss", choices.turns.value || undefined);
  showSquare();
});
dialog.addEventListener("close", update);
form.addEventListener("input", noteEdit);
form.addEventListener("change", () => form.reportValidity() && update());
form.addEventListener("submit", (event) => {
  if (event.submitter?.name) return;
  event.preventDefault();
  update();
});
// Going back to the page may bring back what was typed, but not its picture.
addEventListener("pageshow", ({ persisted }) => persisted && update());
