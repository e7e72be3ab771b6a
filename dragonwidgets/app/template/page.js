// Voilà ends a tab's kernel with a request that the server refuses without this cookie.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax`;
}

// The splash gives way to the first thing that a cell shows.
const SHOWN = ".jupyter-widgets, .jp-RenderedImage, .jp-RenderedHTMLCommon, .jp-RenderedText";
new MutationObserver((_, observer) => {
  const cells = document.getElementById("rendered_cells");
  if (!cells || cells.style.display === "none" || !cells.querySelector(SHOWN)) return;
  document.getElementById("dw-splash")?.remove();
  observer.disconnect();
}).observe(document.documentElement, { childList: true, subtree: true });
