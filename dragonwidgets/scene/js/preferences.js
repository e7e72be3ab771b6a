// Under Voilà a reload makes a new board, so the browser keeps what was chosen in the toolbar.

const KEY = "dragonwidgets.preferences";
const NAMES = ["speed", "speedPage", "trying", "muted", "marks", "auto_move", "no_reactions"];

/** The switches are the person's, on any board. A speed stays with its page, as links set it. */
export function keepPreferences(channel, send, signal) {
  if (!document.body.dataset.voila) return;
  const address = () => location.pathname + location.search;
  const page = address();
  // A browser may refuse storage, and what it holds may be anything.
  const quietly = (action) => {
    try {
      return action();
    } catch {
      return null;
    }
  };
  const read = () => {
    const kept = quietly(() => JSON.parse(localStorage[KEY])) ?? {};
    return Object.fromEntries(NAMES.map((name) => [name, kept[name]]));
  };
  const onMessage = ({ remember, value }) => {
    if (!remember) return;
    const chosen = { [remember]: value, ...(remember === "speed" && { speedPage: page }) };
    if (remember === "trying") chosen.trying = value && address();
    quietly(() => localStorage.setItem(KEY, JSON.stringify({ ...read(), ...chosen })));
  };
  channel.on("msg:custom", onMessage);
  signal.addEventListener("abort", () => channel.off("msg:custom", onMessage));

  const { speed, speedPage, trying, ...others } = read();
  const switches = { ...others, trying: trying === page };
  const here = speedPage === page;
  const on = Object.fromEntries(Object.entries(switches).filter(([, value]) => value));
  if (here || Object.keys(on).length) send("recall", { ...on, ...(here && { speed }) });
}
