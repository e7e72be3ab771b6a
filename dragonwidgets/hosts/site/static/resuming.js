// Whoever comes by a link may have meant the match that they left. They are asked while it loads.

import { dayOf } from "./days.js";
import { find, unfinished } from "./shelf.js";

const gameOf = (link) =>
  ["game", "made", "mode"]
    .map((name) => new URLSearchParams(link).get(name))
    .join()
    .toLowerCase();

/** Gives the stored match that the visitor chooses to resume, or null for a new one. */
export async function chosenMatch(query) {
  // By the link that it began with too, since a new export may have changed that link's game.
  const isOfThisGame = ({ link, began }) => [link, began].map(gameOf).includes(gameOf(query));
  const left = unfinished().find((each) => each.record && isOfThisGame(each));
  if (!left) return null;
  const question = document.getElementById("resume").content.firstElementChild.cloneNode(true);
  const facts = [left.touched && dayOf(left.touched)];
  facts.push(left.summary.names?.join(", "));
  question.querySelector("bdi").textContent = facts.filter(Boolean).join(" · ");
  const heading = document.querySelector("#dw-splash b");
  if (left.title) heading.textContent = left.title;
  heading.after(question);
  question.querySelector("button").focus();
  const answer = await new Promise((resolve) => {
    for (const button of question.querySelectorAll("button"))
      button.onclick = () => resolve(button);
  });
  question.remove();
  // As it is by now, since another tab may have played on.
  return answer.name === "resume" ? (find(left.id) ?? left) : null;
}
