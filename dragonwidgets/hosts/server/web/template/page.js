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
  const bar = document.querySelector("#dw-splash progress:not(.dw-measured)");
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
