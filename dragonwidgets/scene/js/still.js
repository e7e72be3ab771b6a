// A published page, or a notebook that was saved with its widgets, has boards with no kernel.

import { observe } from "./page.js";

/** Switches the board's controls off, without covering the position. */
export function keepStill(board, words, signal) {
  board.toggleAttribute("data-still", true);
  const quieten = () => {
    for (const button of board.querySelectorAll("button:enabled, button[title]")) {
      Object.assign(button, { disabled: true, title: words.saved });
    }
    for (const slider of board.querySelectorAll(".dw-replay")) slider.inert = true;
  };
  // Widgets arrive one by one, and a button's view sets its own state last.
  observe(MutationObserver, [board], quieten, signal, { subtree: true, childList: true });
  quieten();
}
