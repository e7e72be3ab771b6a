// The served app's own part of a board's page: its address, and its way back after a break.

const { query, base } = JSON.parse(document.getElementById("dragonwidgets").textContent);
const RETRY_MILLISECONDS = 1000;
// Less than the server waits before it ends an idle kernel, so a forgotten tab stays asleep.
const ATTENTION_MILLISECONDS = 25 * 60 * 1000;

history.replaceState(null, "", `?${query}`);

let attended = Date.now();
for (const type of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
  document.addEventListener(type, () => {
    attended = Date.now();
  });
}

async function serverAnswers() {
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) };
  return (await fetch(`${base}assets/icon.svg`, options).catch(() => null))?.ok;
}

let recovering = false;
// Leaving ends the kernel too, and a reload then would pull the visitor back.
window.addEventListener("beforeunload", () => {
  recovering = true;
});
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

// Messages may have been missed, so even a connection that comes back needs a fresh page.
document.addEventListener("dragonwidgets:lost", async (event) => {
  event.preventDefault();
  if (recovering) return;
  recovering = true;
  const wanted = () => !document.hidden && Date.now() - attended < ATTENTION_MILLISECONDS;
  while (!(wanted() && (await serverAnswers()))) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
  location.reload();
});

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".dw-copy")) return;
  const link = target.parentNode.querySelector(".dw-link");
  link.select();
  // Without HTTPS there is no clipboard API.
  const copied = await navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  );
  if (copied || document.execCommand("copy")) target.textContent = "Copied";
});
