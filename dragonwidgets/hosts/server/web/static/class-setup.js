// Keeps the form's rules and its length of a game in step with what is chosen.

const form = document.querySelector("form");
const SECRETS = ["seal", "die", "face"];
const PATIENCE_MILLISECONDS = 10_000; // with a server that does not answer
const wishes = {}; // by field, what was last chosen, even if some game since has lacked it
let asking;

/** Keeps what was chosen, if the new game has it too. */
function replaceChoices(select, fresh) {
  const chosen = wishes[select.name] ?? select.value;
  select.replaceChildren(...fresh.options);
  if ([...select.options].some(({ value }) => value === chosen)) select.value = chosen;
  else select.value = select.querySelector("[selected]")?.value ?? "";
}

async function update({ target }) {
  // Disabled, so that the last game's rules are not sent with this one, however slow the line.
  const rules = document.getElementById("rules");
  if (target.name === "game") rules.disabled = true;
  asking?.abort();
  asking = new AbortController();
  const query = new URLSearchParams(new FormData(form));
  for (const secret of SECRETS) query.delete(secret);
  const answer = await fetch(`${form.action}?${query}`, { signal: asking.signal })
    .then((response) => response.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(answer, "text/html");
  if (!page.getElementById("length")) return;
  document.getElementById("length").textContent = page.getElementById("length").textContent;
  if (!rules.disabled) return;
  rules.replaceWith(page.getElementById("rules"));
  for (const name of ["size", "face"]) {
    replaceChoices(form.elements[name], page.forms[0].elements[name]);
  }
  if (form.elements.size.value !== query.get("size")) update({ target: form.elements.size });
}
form.addEventListener("change", (event) => {
  wishes[event.target.name] = event.target.value;
  update(event);
});

// A second press would start a second class.
let sentAt = 0;
form.addEventListener("submit", (event) => {
  if (Date.now() - sentAt < PATIENCE_MILLISECONDS) event.preventDefault();
  else sentAt = Date.now();
});

// Back, on the projector, must not show the class what the die is.
window.addEventListener("pagehide", () => {
  for (const name of ["die", "face"]) form.elements[name].selectedIndex = 0;
  wishes.face = "";
  sentAt = 0;
});
