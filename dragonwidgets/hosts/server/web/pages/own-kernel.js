// What a board's page needs where the kernel is ours: in the served app, and on an exported site.

const ALL_GAMES = document.currentScript.dataset.allGames;

/** Voilà opens its socket once `ready` is fulfilled. */
window.takeOverFromVoila = (home, assets, ready) => {
  // A browser's first WebGL context is slow to come, so a worker asks for one while Voilà loads.
  if (window.OffscreenCanvas) new Worker(`${assets}wake-graphics.js`);

  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  document.addEventListener("dragonwidgets:lost", (event) => event.preventDefault());

  // Voilà asks whether its kernel is there, and says goodbye to it. Here the socket decides both.
  const KERNEL = { id: "board", name: "python3", execution_state: "idle" };
  const realFetch = window.fetch;
  window.fetch = async (request, options) => {
    if (!request.url?.includes("/api/kernels/")) return realFetch(request, options);
    await ready;
    return new Response(JSON.stringify(KERNEL));
  };
  navigator.sendBeacon = () => true;

  // The tab is named after the game on the board, and a gallery's link can ask for the review.
  let named;
  let wantsReview = location.hash === "#review";
  new MutationObserver(() => {
    const title = document.querySelector("[data-title]")?.dataset.title;
    if (title && title !== named) document.title = title;
    named = title;
    const review = wantsReview && document.querySelector(".dw-open-review:not(.dw-hidden)");
    if (review && document.querySelector(".dw-canvas")) {
      wantsReview = false;
      review.click();
    }
  }).observe(document.documentElement, { childList: true, subtree: true });

  const part = (tag, values) => Object.assign(document.createElement(tag), values);
  return {
    tell: (words) => document.querySelector("#dw-splash span")?.replaceChildren(words),
    refuse(reason, ...waysOn) {
      const refusal = part("div", { id: "dw-refusal" });
      refusal.setAttribute("role", "alert");
      const links = [...waysOn, { textContent: ALL_GAMES, href: home }];
      refusal.append(part("p", { textContent: reason }), ...links.map((link) => part("a", link)));
      for (const earlier of document.querySelectorAll("#dw-splash, #dw-refusal")) earlier.remove();
      document.body.append(refusal);
    },
  };
};
