// A board's page on an exported site. It stands where the server would, between Voilà and Python.

import { findTables, keepTables } from "./experts.js";
import { keepOffline } from "./offline.js";
import { startPython } from "./python.js";
import { chosenMatch } from "./resuming.js";
import { find, Place } from "./shelf.js";
import { Socket } from "./socket.js";

const { site, words, page, whenSeated } = window.exported;
const query = new URLSearchParams(location.search);
let stored = query.has("match") ? find(query.get("match")) : null;
// The address keeps the link's options, so it starts the same game for whoever it is sent to.
query.delete("match");
let link = String(query).replaceAll("%2C", ",");
let place;

const board = startPython("page", ({ kind, text, data }) => FROM_BOARD[kind](text, data));
const helpers = new Map();
const socket = new Socket((data) => board.postMessage({ kind: "message", data }));
let loaded = 0;

function end(reason, wayOn) {
  for (const worker of [board, ...helpers.values()]) worker.terminate();
  page.refuse(reason, ...(wayOn ? [wayOn] : []));
}

function showAddress() {
  const address = `?${place.link}&match=${place.id}`;
  if (location.search !== address) history.replaceState(null, "", address);
}

const FROM_BOARD = {
  message: (_, data) => socket.deliver(data),
  loaded(bytes) {
    loaded += bytes;
    const share = loaded / site.bytes;
    document.querySelector("#dw-splash progress").value = 0.02 + 0.88 * share;
    if (share > 0.8) page.tell(words.settingUp);
  },
  seated() {
    whenSeated(() => {
      setTimeout(() => socket.open());
      return socket;
    });
  },
  save(text) {
    board.postMessage({ kind: "save", text: place.save(JSON.parse(text)) });
    showAddress();
  },
  async tables(rules) {
    board.postMessage({ kind: "tables", data: await findTables(site, rules) });
  },
  "keep-tables": keepTables,
  job(lane, data) {
    const relay = (news) => news.kind === "loaded" || board.postMessage({ ...news, text: lane });
    if (!helpers.has(lane)) helpers.set(lane, startPython("helper", relay));
    helpers.get(lane).postMessage({ kind: "job", text: lane, data }, [data.buffer]);
  },
  dismiss(lane) {
    helpers.get(lane).terminate();
    helpers.delete(lane);
  },
  end(reason) {
    end(reason, stored && query.has("game") && { textContent: words.newMatch, href: `?${link}` });
  },
  failed() {
    const again = { textContent: words.again, href: location.href };
    end(words.unloaded, again);
  },
};

async function open() {
  const resumed = !stored && (await chosenMatch(query));
  if (resumed) [stored, link] = [resumed, resumed.link];
  place = new Place(link, stored);
  const files = Object.entries(site.games).filter(([, game]) => game.made);
  const made = Object.fromEntries(files.map(([name, game]) => [name, game.made]));
  const folder = new URL("./", location).href;
  const wish = { link, began: place.began, record: stored?.record, made, folder };
  if (resumed) showAddress();
  if (stored && !stored.record) FROM_BOARD.end(words.damaged);
  else board.postMessage({ kind: "open", text: JSON.stringify(wish) });
}

open();

// A tab that is come back to catches up with the one that has played on.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && stored?.record !== "" && place?.overtaken) location.reload();
});

// Only now, so that the rest of the site does not compete with this board for the line.
new MutationObserver((_, observer) => {
  if (!document.querySelector(".dw-canvas canvas, .dw-flat")) return;
  observer.disconnect();
  keepOffline();
}).observe(document.body, { childList: true, subtree: true });
