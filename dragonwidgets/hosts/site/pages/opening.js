// What cannot wait for play.js: the picture to look at meanwhile, and holding Voilà back.

(() => {
  const words = document.currentScript.dataset;
  const site = JSON.parse(words.site);
  const name = new URLSearchParams(location.search).get("game")?.toLowerCase();
  const game = site.games[name] ?? site.games.own;
  const picture = Object.assign(new Image(), { alt: "", fetchPriority: "high" });
  picture.src = site.assets + game.picture;
  document.title = game.title;

  let seated;
  const ready = new Promise((resolve) => {
    seated = resolve;
  });
  const page = window.takeOverFromVoila(words.gallery, site.assets, ready);
  // Voilà's scripts keep the WebSocket that they find when they load.
  let connect;
  window.WebSocket = new Proxy(WebSocket, { construct: () => connect() });
  function whenSeated(socket) {
    connect = socket;
    seated();
  }
  window.exported = { site, words, page, whenSeated };

  // Voilà would hang up as soon as the page is about to go, even if it then stays.
  window.addEventListener("beforeunload", (event) => event.stopImmediatePropagation());

  // Voilà never asks again for a script that did not come.
  function onError({ target }) {
    const again = { textContent: words.again, href: location.href };
    if (target instanceof HTMLScriptElement) page.refuse(words.lost, again);
  }
  window.addEventListener("error", onError, { capture: true });

  document.addEventListener("readystatechange", () => {
    const splash = document.getElementById("dw-splash");
    if (!splash || picture.isConnected) return;
    splash.querySelector("i").replaceWith(picture);
    splash.querySelector("b").textContent = game.title;
    splash.querySelector("progress").className = "dw-measured";
    page.tell(words.fetching);
  });
})();
