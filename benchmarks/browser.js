// The page's half of browser.py and exported.py. All times are the page's own, in milliseconds.

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const nextFrame = () => new Promise(requestAnimationFrame);

function changeOf(node, condition) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!condition()) return;
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(node, { subtree: true, childList: true, attributes: true });
  });
}

window.bench = {
  async whenDrawn(selector) {
    await changeOf(document, () => document.querySelector(selector));
    // Reading a pixel waits until the frame has really been drawn.
    const gl = document.querySelector(".dw-canvas")?.screen && document.querySelector("canvas");
    const context = gl?.getContext("webgl2") ?? gl?.getContext("webgl");
    context?.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    if (!context) await nextFrame();
    return performance.now();
  },

  async click() {
    const enabled = () => document.querySelector(":is(.dw-roll, .dw-move):enabled");
    while (!enabled()) await sleep(50);
    await sleep(1200 + Math.random() * 300);
    const status = document.querySelector(".dw-status");
    const before = status.textContent;
    const changed = changeOf(status, () => status.textContent !== before);
    const start = performance.now();
    enabled().click();
    return (await changed) - start;
  },

  /** From a change of the maker's squares to its new picture. */
  async edit(squares) {
    const field = document.querySelector("[name=squares]");
    const isDrawn = () => document.querySelectorAll("[data-square]").length === squares;
    const [drawn, start] = [changeOf(document.body, isDrawn), performance.now()];
    field.value = squares;
    field.dispatchEvent(new Event("change", { bubbles: true }));
    return (await drawn) - start;
  },

  /** What the code leaves in `found`. exported.py lays out the files. */
  async inPyodide(code) {
    const { loadPyodide } = await import("/bench/pyodide.mjs");
    const python = await loadPyodide({ stdout() {} });
    python.unpackArchive(await (await fetch("/bench/packages.zip")).arrayBuffer(), "zip");
    python.runPython(code);
    return python.globals.get("found");
  },

  /** Frames a second while a token travels. */
  async frameRate(adaptive) {
    const { screen } = document.querySelector(".dw-canvas");
    if (!adaptive) Object.assign(screen.pace, { level: 0, learn() {} });
    const pose = screen.frame.poses["token-0-0"];
    const legs = [{ to: [0, 1, 0], seconds: 7, hop: 1 }];
    screen.show({ ...screen.frame, cut: false, poses: { "token-0-0": { ...pose, legs } } });
    await sleep(2000);
    const [frames, start] = [window.probe.frames, performance.now()];
    await sleep(4000);
    const rate = ((window.probe.frames - frames) * 1000) / (performance.now() - start);
    await sleep(1500);
    screen.frame.poses["token-0-0"] = pose;
    return rate;
  },
};
