// The gallery of an exported site: this browser's matches, and its score.

import { keepOffline } from "./offline.js";
import { addressOf, finished, forget, LEVELS, scores, unfinished } from "./shelf.js";

const $ = (selector) => document.querySelector(selector);
const { games, assets } = JSON.parse($("[data-site]").dataset.site);

function result({ names, winner, level, won }) {
  if (!level) return `${names[winner]} won.`;
  const rival = level === "other" ? "the computer" : `the ${level} computer`;
  return won ? `You beat ${rival}.` : `You lost to ${rival}.`;
}

function inWords({ record, summary }) {
  if (!record) return "It cannot be read.";
  if (!summary) return "Finished";
  if ("winner" in summary) return result(summary);
  return summary.round ? `Round ${summary.round} · ${summary.names.join(", ")}` : "Unfinished";
}

function gameOf({ link, title }) {
  const name = new URLSearchParams(link).get("game")?.toLowerCase();
  const snakes = games["snakes-and-ladders"];
  if (name === "dragon-wheel" && title === snakes.title) return snakes;
  return Object.hasOwn(games, name) ? games[name] : games.own;
}

function itemFor(entry, isFinished) {
  const item = $(".unfinished template").content.cloneNode(true);
  const day = new Date(Math.min(entry.touched, Date.now())).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
  });
  item.querySelector("a").href = addressOf(entry) + (isFinished ? "#review" : "");
  item.querySelector("img").src = assets + gameOf(entry).picture;
  item.querySelector("b").textContent = entry.title;
  item.querySelector("time").textContent = entry.touched ? day + (isFinished ? " · " : "") : "";
  item.querySelector("u").hidden = !isFinished;
  item.querySelector("bdi").textContent = inWords(entry);
  item.querySelector("button").onclick = () => {
    if (confirm(`Delete this match for good?\n${inWords(entry)}`)) forget(entry.id);
    show();
  };
  return item;
}

function scoreFor(level, counts) {
  const item = $(".scores template").content.cloneNode(true);
  item.querySelector("b").textContent = level[0].toUpperCase() + level.slice(1);
  for (const [n, span] of item.querySelectorAll("span").entries()) span.textContent = counts[n];
  return item;
}

function show() {
  const counts = scores();
  const played = LEVELS.filter((level) => counts[level].some(Boolean));
  $(".unfinished ul").replaceChildren(...unfinished().map((entry) => itemFor(entry, false)));
  $(".finished ul").replaceChildren(...finished().map((entry) => itemFor(entry, true)));
  $(".scores ol").replaceChildren(...played.map((level) => scoreFor(level, counts[level])));
  $(".scores").hidden = !played.length;
  for (const section of [$(".unfinished"), $(".finished")]) {
    section.hidden = !section.querySelector("li");
  }
}

show();
for (const type of ["pageshow", "storage"]) window.addEventListener(type, show);
window.addEventListener("load", async () => {
  document.getElementById("offline").hidden = !(await keepOffline());
});
