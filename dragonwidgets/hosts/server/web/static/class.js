// Keeps the teacher's page live. The server writes all of it; this swaps in the parts that changed.

const REFRESH_MILLISECONDS = 1000;
const CONTROLS = "button, input, select";
const LOST = "No connection to the server. This page goes on as soon as it is back.";

const trouble = document.getElementById("trouble");
const dialog = document.querySelector("dialog");
let queue = Promise.resolve();

function tell(words) {
  trouble.textContent = words ?? "";
  trouble.hidden = !words;
}

/** Changes only what differs, so that a button is not replaced between a press and its release. */
function bringUp(node, fresh) {
  if (fresh.isEqualNode(node)) return;
  const keeps = ["UL", "LI"].includes(node.nodeName) && node.nodeName === fresh.nodeName;
  if (!keeps || node.childNodes.length !== fresh.childNodes.length) {
    node.replaceWith(fresh);
    return;
  }
  for (const { name, value } of fresh.attributes) node.setAttribute(name, value);
  const parts = [...fresh.childNodes];
  for (const [index, child] of [...node.childNodes].entries()) bringUp(child, parts[index]);
}

function swapIn(page, acted) {
  const controls = (id) => [...document.getElementById(id).querySelectorAll(CONTROLS)];
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    const focused = part.contains(document.activeElement) ? document.activeElement : null;
    if (!fresh || (focused?.matches("input") && !acted)) continue;
    const place = controls(part.id).indexOf(focused);
    bringUp(part, fresh);
    if (!focused?.isConnected) controls(part.id)[place]?.focus();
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
  if (submitter.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  const body = new URLSearchParams(new FormData(form));
  body.set("do", submitter.value);
  const refusal = await ask(body);
  if (refusal) alert(refusal);
});
document.addEventListener("change", ({ target }) => {
  if (target.name === "seconds") target.form.requestSubmit(target.form.querySelector("button"));
});
document.getElementById("manage").addEventListener("click", () => dialog.showModal());
