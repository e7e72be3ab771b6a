// What a screen reader is told. ipywidgets has no way to set these attributes from Python.

import { observe } from "./page.js";

const attributesIn = (words) => ({
  ".dw-status, .dw-spoken, .dw-wheel .dw-turn": { role: "status" },
  ".dw-canvas": { role: "img", "aria-label": words.canvas },
  ".dw-replay [role=slider]": { "aria-label": words.replay },
  ".dw-your-name input": { "aria-label": words.yourName },
  ".dw-overlay": { role: "dialog", "aria-label": words.result },
  ".dw-how": { role: "dialog", "aria-label": words.how },
  ".dw-sure": { role: "alertdialog", "aria-label": words.sure },
  ".dw-review": { role: "dialog", "aria-label": words.review },
  ".dw-lobby": { role: "dialog", "aria-label": words.lobby },
});

export function describeBoard(board, words, signal) {
  board.setAttribute("role", "group");
  board.setAttribute("aria-label", words.title);
  Object.assign(board, { lang: words.lang, dir: words.dir });
  const wanted = Object.entries(attributesIn(words));
  const describe = () => {
    for (const [selector, attributes] of wanted) {
      for (const node of board.querySelectorAll(selector)) {
        for (const [name, value] of Object.entries(attributes)) {
          if (!node.hasAttribute(name)) node.setAttribute(name, value);
        }
      }
    }
    for (const button of board.querySelectorAll(".dw-mode, .dw-toggle")) {
      button.setAttribute("aria-pressed", button.classList.contains("dw-on"));
    }
  };
  // Widgets arrive one by one, and in no fixed order.
  const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
  observe(MutationObserver, [board], describe, signal, changes);
  describe();
}
