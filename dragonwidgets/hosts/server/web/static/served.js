// The served app's own part of a board's page: its socket, its address, and its way back.

(() => {
  const { base, ...words } = document.currentScript.dataset;
  const page = window.takeOverFromVoila(base, `${base}assets/`);
  const RETRY_MILLISECONDS = 1000;
  const FULL_MILLISECONDS = 15_000;
  const UNREACHED_MILLISECONDS = 8000;
  // Less than the server waits before it ends an idle page, so a forgotten tab stays asleep.
  const ATTENTION_MILLISECONDS = 25 * 60 * 1000;
  // The server sends something every few seconds, but one message of a board can be long.
  const SILENT_SECONDS = { playing: 12, loading: 60 };
  const [FULL, REFUSED, NO_PUPIL, TOO_LARGE, DROPPED] = [4503, 4400, 4403, 1009, 1006];

  let attended = Date.now();
  for (const type of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
    document.addEventListener(type, () => {
      attended = Date.now();
    });
  }

  // Voilà hangs up as soon as the page is about to go, even if it then stays.
  let leaving = false;
  for (const type of ["beforeunload", "pointerdown"]) {
    window.addEventListener(type, () => {
      leaving = type === "beforeunload";
    });
  }

  const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  function knock() {
    const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(5000) };
    return fetch(`${base}assets/icon.svg`, options).catch((error) => error);
  }

  async function serverAnswers() {
    const answer = await knock();
    // The six connections that a browser keeps may all be dead, and each would be tried in turn.
    if (answer.name === "TimeoutError") await Promise.all(Array.from({ length: 6 }, knock));
    return answer.ok;
  }

  // A board ends with its socket, so even a connection that comes back needs a fresh page.
  let ending = false;
  async function comeBack(after = RETRY_MILLISECONDS) {
    if (ending) return;
    ending = true;
    const wanted = () => !document.hidden && Date.now() - attended < ATTENTION_MILLISECONDS;
    await sleep(after);
    while (!(wanted() && (await serverAnswers()) && !leaving)) await sleep(RETRY_MILLISECONDS);
    location.reload();
  }

  // Voilà never asks again for a script that did not come, and gives up on one after two minutes.
  function onLostScript() {
    page.tell(words.lost);
    comeBack(3 * RETRY_MILLISECONDS);
  }
  const onError = ({ target }) => target instanceof HTMLScriptElement && onLostScript();
  window.addEventListener("error", onError, { capture: true });
  window.addEventListener("unhandledrejection", ({ reason }) => {
    if (reason?.name === "ChunkLoadError") onLostScript();
  });

  function refuse(reason, wayOn = { textContent: words.tryAgain, href: location.href }) {
    ending = true;
    page.refuse(reason, wayOn);
  }

  // The server's last message says why it hangs up. It is not one for Voilà to read.
  let reason = "";
  function onMessage(event) {
    if (!event.data.startsWith?.('{"refusal"')) return;
    event.stopImmediatePropagation();
    reason = JSON.parse(event.data).refusal;
  }

  function onClose({ code }) {
    if (ending) return;
    if (code === TOO_LARGE) refuse(words.tooLarge);
    else if (code === NO_PUPIL) refuse(reason, { textContent: words.join, href: `${base}join` });
    else if (code === FULL || code === REFUSED) refuse(reason);
    else comeBack();
    if (code === FULL) setTimeout(() => location.reload(), FULL_MILLISECONDS);
  }

  /** A line can die without a word. In ticks, so that a page that was frozen first catches up. */
  function watchSilence(socket) {
    let seconds = 0;
    socket.addEventListener("message", () => {
      seconds = 0;
    });
    const timer = setInterval(() => {
      const shown = document.querySelector(".dw-canvas, .dw-flat");
      if (++seconds < SILENT_SECONDS[shown ? "playing" : "loading"]) return;
      socket.dispatchEvent(new CloseEvent("close", { code: DROPPED }));
      socket.close();
    }, 1000);
    socket.addEventListener("close", () => clearInterval(timer));
  }

  // Voilà's socket carries this page's query, from which the server builds the board.
  let tried = false;
  window.WebSocket = new Proxy(WebSocket, {
    construct(Socket, [url, protocols]) {
      if (tried) return { close() {}, send() {} }; // Jupyter's own retry would start another match
      const socket = new Socket(`${url}&${location.search.slice(1)}`, protocols);
      socket.addEventListener("message", onMessage);
      socket.addEventListener("open", () => {
        tried = true;
        socket.addEventListener("close", onClose);
        watchSilence(socket);
      });
      socket.addEventListener("close", () => {
        if (tried) return;
        page.tell(words.unreached);
        setTimeout(() => tried || comeBack(), UNREACHED_MILLISECONDS);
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
