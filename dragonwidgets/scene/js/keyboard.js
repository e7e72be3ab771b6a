// Keys, focus, and what a screen reader is told.

import { observe } from "./page.js";

export function describeBoard(board, label) {
  board.tabIndex = 0;
  board.setAttribute("role", "group");
  board.setAttribute("aria-label", label);
  // Keeps JupyterLab's shortcuts off the keys: there, 1 would turn the cell into a heading.
  board.dataset.lmSuppressShortcuts = "true";
  // On a page that is nothing but this board, the keys work without a click first.
  const fillsPage = getComputedStyle(board).getPropertyValue("--dw-page-height");
  if (fillsPage && document.activeElement === document.body && window === window.top) {
    board.focus({ preventScroll: true, focusVisible: false });
  }
}

export function listenToKeys(board, send, signal) {
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input, select, textarea")) return;
    const picks = /^[1-4]$/.test(event.key);
    if (!picks && event.key !== " ") return;
    event.stopPropagation();
    // On a button, Space presses that button.
    if (!picks && event.target.matches("button, a, summary")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (picks) send("pick", { token: Number(event.key) - 1 });
    else send("advance");
  };
  board.addEventListener("keydown", onKey, { signal });

  // A button that is disabled under the focus would drop the focus out of the board.
  const keepFocus = (changes) => {
    if (changes.some(({ target }) => target.disabled && target === document.activeElement)) {
      board.focus({ preventScroll: true });
    }
  };
  const disabling = { subtree: true, attributeFilter: ["disabled"] };
  observe(MutationObserver, [board], keepFocus, signal, disabling);
}
