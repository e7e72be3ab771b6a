// Keys and focus.

import { observe } from "./page.js";

const DIALOGS = ".dw-overlay, .dw-alert, .dw-lobby";

function takeKeys(board) {
  board.tabIndex = 0;
  // Keeps JupyterLab's shortcuts off the keys: there, 1 would turn the cell into a heading.
  board.dataset.lmSuppressShortcuts = "true";
  // On a page that is nothing but this board, the keys work without a click first.
  const fillsPage = getComputedStyle(board).getPropertyValue("--dw-page-height");
  if (fillsPage && document.activeElement === document.body && window === window.top) {
    const open = board.querySelector(`:is(${DIALOGS}):not(.dw-hidden)`);
    focusOn(open ?? board, { focusVisible: false });
  }
}

function focusOn(node, options) {
  if (!node.hasAttribute("tabindex")) node.tabIndex = -1;
  node.focus({ preventScroll: true, ...options });
}

/** The focus goes into a dialog that opens, and is never dropped out of the board. */
function keepFocus(board, signal) {
  let focused = null;
  const on = (type, listener) => board.addEventListener(type, listener, { signal });
  on("focusin", ({ target }) => {
    focused = target;
  });
  on("focusout", ({ target }) => {
    if (!target.disabled && target.offsetParent) focused = null;
  });
  const onChanges = (changes) => {
    if (!focused) return;
    const opened = changes.find(
      ({ target, oldValue }) =>
        target.matches(`:is(${DIALOGS}):not(.dw-hidden)`) && oldValue?.includes("dw-hidden"),
    );
    if (opened) focusOn(opened.target);
    else if (focused.disabled || focused.closest(".dw-hidden")) focusOn(board);
  };
  const watched = {
    subtree: true,
    attributeOldValue: true,
    attributeFilter: ["disabled", "class"],
  };
  observe(MutationObserver, [board], onChanges, signal, watched);
}

export function listenToKeys(board, send, signal) {
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input, select, textarea, [role=slider]")) return;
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
  keepFocus(board, signal);
  takeKeys(board);
}
