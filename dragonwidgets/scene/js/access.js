// What a screen reader is told. ipywidgets has no way to set these attributes from Python.

import { observe } from "./page.js";

const ATTRIBUTES = {
  ".dw-status, .dw-spoken, .dw-wheel .dw-turn": { role: "status" },
  ".dw-canvas": { role: "img", "aria-label": "The board and its tokens" },
  ".dw-replay [role=slider]": { "aria-label": "Replay" },
  ".dw-your-name input": { "aria-label": "Your name" },
  ".dw-overlay": { role: "dialog", "aria-label": "Result" },
  ".dw-how": { role: "dialog", "aria-label": "How to play" },
  ".dw-sure": { role: "alertdialog", "aria-label": "Start a new match?" },
  ".dw-review": { role: "dialog", "aria-label": "Review" },
  ".dw-lobby": { role: "dialog", "aria-label": "Play with friends" },
};

export function describeBoard(board, label, signal) {
  board.setAttribute("role", "group");
  board.setAttribute("aria-label", label);
  const describe = () => {
    for (const [selector, attributes] of Object.entries(ATTRIBUTES)) {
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
