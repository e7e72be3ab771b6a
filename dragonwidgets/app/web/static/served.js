// The served app's own part of a board's page: its socket, its address, and its way back.

(() => {
  const { base } = document.currentScript.dataset;
  const RETRY_MILLISECONDS = 1000;
  const FULL_MILLISECONDS = 15_000;
  // Less than the server waits before it ends an idle page, so a forgotten tab stays asleep.
  const ATTENTION_MILLISECONDS = 25 * 60 * 1000;
  const [FULL, REFUSED, TOO_LARGE] = [4503, 4400, 1009];

  // A browser's first WebGL context is slow to come, so a worker asks for one while Voilà loads.
  if (window.OffscreenCanvas) new Worker(`${base}assets/wake-graphics.js`);

  let attended = Date.now();
  for (const type of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
    document.addEventListener(type, () => {
      attended = Date.now();
    });
  }

  let leaving = false;
  window.addEventListener("beforeunload", () => {
    leaving = true;
  });
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());

  async function serverAnswers() {
    const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) };
    return (await fetch(`${base}assets/icon.svg`, options).catch(() => null))?.ok;
  }

  // A board ends with its socket, so even a connection that comes back needs a fresh page.
  async function comeBack() {
    const wanted = () => !document.hidden && Date.now() - attended < ATTENTION_MILLISECONDS;
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    while (!(wanted() && (await serverAnswers())));
    if (!leaving) location.reload();
  }
  document.addEventListener("dragonwidgets:lost", (event) => event.preventDefault());

  function refuse(reason) {
    const part = (tag, values) => Object.assign(document.createElement(tag), values);
    const page = part("div", { id: "dw-refusal" });
    page.setAttribute("role", "alert");
    page.append(
      part("p", { textContent: reason }),
      part("a", { textContent: "Try again", href: location.href }),
      part("a", { textContent: "All games", href: base }),
    );
    document.body.append(page);
  }

  function onClose({ code, reason }) {
    if (code === TOO_LARGE) refuse("This page sent a message that is too large.");
    else if (code === FULL || code === REFUSED) refuse(reason);
    else comeBack();
    if (code === FULL) setTimeout(() => location.reload(), FULL_MILLISECONDS);
  }

  // Voilà's socket carries this page's query, from which the server builds the board.
  let opened = false;
  window.WebSocket = new Proxy(WebSocket, {
    construct(Socket, [url, protocols]) {
      if (opened) return { close() {}, send() {} }; // Jupyter's own retry would start another match
      const socket = new Socket(`${url}&${location.search.slice(1)}`, protocols);
      socket.addEventListener("open", () => {
        opened = true;
        socket.addEventListener("close", onClose);
      });
      socket.addEventListener("close", () => {
        if (opened) return;
        const splash = document.querySelector("#dw-splash span");
        splash?.replaceChildren("No connection to the game yet. A proxy may be blocking it.");
      });
      return socket;
    },
  });

  new MutationObserver((_, observer) => {
    const address = document.querySelector("[data-address]")?.dataset.address;
    if (!address) return;
    observer.disconnect();
    history.replaceState(null, "", address);
  }).observe(document.documentElement, { childList: true, subtree: true });
})();
