// Keeps the teacher's page live. The server writes all of it; this swaps in the parts that changed.

const REFRESH_MILLISECONDS = 1000;
const REST_MILLISECONDS = 1000;
const LOST = document.currentScript.dataset.lost;

const trouble = document.getElementById("trouble");
// The ids of buttons that were just pressed. A second press would undo the first, or repeat it.
const resting = new Set();
let queue = Promise.resolve();

function tell(words) {
  trouble.textContent = words ?? "";
  trouble.hidden = !words;
}

/** Changes only what differs, so that a button is not replaced between a press and its release. */
function bringUp(node, fresh) {
  if (fresh.isEqualNode(node)) return;
  const keeps = ["DIV", "UL", "LI"].includes(node.nodeName) && node.nodeName === fresh.nodeName;
  if (!keeps || node.childNodes.length !== fresh.childNodes.length) {
    node.replaceWith(fresh);
    return;
  }
  for (const { name, value } of fresh.attributes) node.setAttribute(name, value);
  const parts = [...fresh.childNodes];
  for (const [index, child] of [...node.childNodes].entries()) bringUp(child, parts[index]);
}

function rest(id, rests) {
  if (id && rests) resting.add(id);
  else resting.delete(id);
  showRest(document, id);
}

function showRest(page, id) {
  const button = page.getElementById(id);
  if (resting.has(id)) button?.setAttribute("aria-disabled", "true");
  else button?.removeAttribute("aria-disabled");
}

function swapIn(page, acted) {
  for (const id of resting) showRest(page, id);
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    const focused = part.contains(document.activeElement) ? document.activeElement : null;
    if (!fresh || (focused?.matches("input, select") && !acted && part.closest("dialog"))) continue;
    bringUp(part, fresh);
    if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus();
  }
}

/** Returns why the server refused, if it did. */
async function fetchPage(body) {
  const options = body ? { method: "POST", body } : { signal: AbortSignal.timeout(10_000) };
  try {
    const response = await fetch(location.pathname, options);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) return page.querySelector(".message")?.textContent ?? LOST;
    // After the class is deleted, nothing more is asked.
    if (!page.getElementById("tables")) await new Promise(() => location.assign(response.url));
    // Another language may have been chosen in another tab.
    if (page.documentElement.lang !== document.documentElement.lang) location.reload();
    swapIn(page, Boolean(body));
    return null;
  } catch {
    return LOST;
  }
}

/** One at a time, so that an older page never replaces a newer one. */
function ask(body) {
  queue = queue.then(() => fetchPage(body));
  return queue;
}

async function refresh() {
  if (!document.hidden) tell(await ask());
  setTimeout(refresh, REFRESH_MILLISECONDS);
}
setTimeout(refresh, REFRESH_MILLISECONDS);

// The second click of a double one might land on the button that has replaced the first's.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.matches("button")) event.preventDefault();
});
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (resting.has(submitter.id)) return;
  if (submitter.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  const body = new URLSearchParams(new FormData(form));
  body.set("do", submitter.value);
  rest(submitter.id, true);
  const refusal = await ask(body);
  setTimeout(rest, REST_MILLISECONDS, submitter.id, false);
  if (refusal) alert(refusal);
});
document.addEventListener("change", ({ target }) => {
  if (target.name === "seconds") target.form.requestSubmit(target.form.querySelector("button"));
});
for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => document.getElementById(button.dataset.opens).showModal());
}
