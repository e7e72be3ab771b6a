// Voilà ends a tab's kernel with a request that the server refuses without this cookie.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax${secure}`;
}

function once(condition, action) {
  new MutationObserver((_, observer) => {
    if (!condition()) return;
    observer.disconnect();
    action();
  }).observe(document.documentElement, { childList: true, subtree: true });
}

// Voilà's script needs its settings whole. It starts only when the page has loaded.
const voilaScript = document.currentScript.dataset.voila;
once(
  () => document.getElementById("jupyter-config-data")?.nextSibling,
  () => document.head.append(Object.assign(document.createElement("script"), { src: voilaScript })),
);

// How many scripts there are is not known, so the bar slows as it fills, and never quite ends.
const USUAL_SCRIPTS = 45;
let scripts = 0;
const progress = new PerformanceObserver((list) => {
  scripts += list.getEntries().length;
  const bar = document.querySelector("#dw-splash progress");
  if (bar) bar.value = 1 - Math.exp(-scripts / USUAL_SCRIPTS);
});
progress.observe({ type: "resource", buffered: true });

// The splash gives way to the first thing that a cell shows. The served app's root comes empty.
const SHOWN =
  ".jupyter-widgets:not(.dw-root), .jp-RenderedImage, .jp-RenderedHTMLCommon, .jp-RenderedText";
once(
  () => {
    const cells = document.getElementById("rendered_cells");
    return cells && cells.style.display !== "none" && cells.querySelector(SHOWN);
  },
  () => {
    progress.disconnect();
    document.getElementById("dw-splash")?.remove();
  },
);
