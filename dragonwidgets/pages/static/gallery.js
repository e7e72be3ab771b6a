// Lists the boards that were made in this browser. A server knows nothing of them.

import { dayOf } from "./days.js";
import { forgetBoard, madeBoards } from "./made-boards.js";

function itemFor(template, { made, title, picture, touched }) {
  const item = template.content.cloneNode(true);
  for (const link of item.querySelectorAll("a")) link.href = link.getAttribute("href") + made;
  if (picture) item.querySelector("img").src = picture;
  item.querySelector("b").textContent = title;
  if (touched) item.querySelector("time").append(dayOf(touched));
  item.querySelector("button").onclick = ({ target }) => {
    if (confirm(`${target.dataset.question}\n${title}`)) forgetBoard(made);
    show();
  };
  return item;
}

function show() {
  const section = document.querySelector(".made");
  const items = madeBoards().map((board) => itemFor(section.querySelector("template"), board));
  section.querySelector("ul").replaceChildren(...items);
  section.hidden = !items.length;
}

show();
for (const type of ["pageshow", "storage"]) window.addEventListener(type, show);
