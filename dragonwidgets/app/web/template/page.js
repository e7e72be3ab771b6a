// Voilà ends a tab's kernel with a request that the server refuses without this cookie.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax`;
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

// The splash gives way to the first thing that a cell shows.
const SHOWN = ".jupyter-widgets, .jp-RenderedImage, .jp-RenderedHTMLCommon, .jp-RenderedText";
once(
  () => {
    const cells = document.getElementById("rendered_cells");
    return cells && cells.style.display !== "none" && cells.querySelector(SHOWN);
  },
  () => document.getElementById("dw-splash")?.remove(),
);
