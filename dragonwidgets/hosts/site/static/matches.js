// Has Python list this browser's matches in the gallery. With none, Python is not started.

import { ask } from "./asking.js";
import { earlierScores, finished, forget, unfinished } from "./shelf.js";

const facts = ({ record, ...entry }) => ({ ...entry, readable: Boolean(record) });

export async function showMatches() {
  const place = document.getElementById("matches");
  const [going, over, scores] = [unfinished(), finished(), earlierScores()];
  const hasScores = Object.values(scores).flat().some(Boolean);
  // It keeps the lists' room meanwhile, or a tap might land on what has moved.
  place.classList.toggle("has-unfinished", going.length > 0);
  place.classList.toggle("has-finished", over.length > 0);
  place.classList.toggle("has-scores", hasScores || over.some(({ summary }) => summary?.level));
  if (!going.length && !over.length && !hasScores) return place.replaceChildren();
  if (!place.children.length) place.ariaBusy = "true";
  const shelf = { unfinished: going.map(facts), finished: over.map(facts), scores };
  const answer = await ask("matches", { shelf }).catch(() => ({ html: "" }));
  place.innerHTML = answer.html;
  place.ariaBusy = null;
  for (const button of place.querySelectorAll("button")) {
    const words = button.parentNode.querySelector("small bdi").textContent;
    button.onclick = () => {
      if (confirm(`${button.dataset.question}\n${words}`)) forget(button.value);
      showMatches();
    };
  }
}
