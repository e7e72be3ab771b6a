// How a form's script reaches its host. An exported site puts its own Python in these two places.

export const host = {
  /** Is fulfilled once the host can answer. */
  ready: async () => {},
  /** Gives the HTML of an address. */
  page: async (address) => (await fetch(address)).text(),
};

/** Calls `begin` for this page, and for each that a site shows in its place. */
export function onEachPage(begin) {
  begin();
  document.addEventListener("dragonwidgets:page", begin);
}
