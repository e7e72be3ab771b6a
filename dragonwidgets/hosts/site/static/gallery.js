// The gallery of an exported site: this browser's unfinished matches.

import { keepOffline } from "./offline.js";
import { addressOf, forget, unfinished } from "./shelf.js";

const section = document.querySelector(".unfinished");
const list = section.querySelector("ul");
const { games, assets } = JSON.parse(list.dataset.site);

function inWords({ record, summary }) {
  if (!record) return "It cannot be read.";
  return summary.round ? `Round ${summary.round} · ${summary.names.join(", ")}` : "Unfinished";
}

function itemFor(entry) {
  const item = section.querySelector("template").content.cloneNode(true);
  const name = new URLSearchParams(entry.link).get("game")?.toLowerCase();
  const game = Object.hasOwn(games, name) ? games[name] : games.own;
  const day = new Date(Math.min(entry.touched, Date.now())).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
  });
  item.querySelector("a").href = addressOf(entry);
  item.querySelector("img").src = assets + game.picture;
  item.querySelector("b").textContent = entry.title;
  item.querySelector("time").textContent = entry.touched ? `${day} · ` : "";
  item.querySelector("bdi").textContent = inWords(entry);
  item.querySelector("button").onclick = () => {
    if (confirm(`Delete this match for good?\n${inWords(entry)}`)) forget(entry.id);
    show();
  };
  return item;
}

function show() {
  list.replaceChildren(...unfinished().map(itemFor));
  section.hidden = !list.children.length;
}

show();
for (const type of ["pageshow", "storage"]) window.addEventListener(type, show);
window.addEventListener("load", async () => {
  document.getElementById("offline").hidden = !(await keepOffline());
});
