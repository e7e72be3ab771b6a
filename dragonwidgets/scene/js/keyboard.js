// Keys and focus.

import { fillsPage, observe } from "./page.js";

const DIALOGS = ".dw-overlay, .dw-alert, .dw-lobby, .dw-how, .dw-review, .dw-task";
const MOVING_KEYS = /^(Arrow\w+|Home|End|Page\w+)$/;

function takeKeys(board) {
  board.tabIndex = 0;
  // On a page that is nothing but this board, the keys work without a click first.
  if (fillsPage(board) && document.activeElement === document.body && window === window.top) {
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
    else if (focused.disabled || !focused.getClientRects().length) focusOn(board);
  };
  const watched = {
    subtree: true,
    attributeOldValue: true,
    attributeFilter: ["disabled", "class"],
  };
  observe(MutationObserver, [board], onChanges, signal, watched);
}

const isHint = (key) => key === "h" || key === "H";

/** The key as it was typed, or where the layout types none of ours there, as it is placed. */
function keyOf({ key, code, shiftKey }) {
  if (/^[a-z\d]$/i.test(key) || shiftKey) return key;
  return /^Digit(\d)$/.exec(code)?.[1] ?? { KeyH: "h", Space: " " }[code] ?? key;
}

/** Whether the board, or the control that has the focus, does something with this key. */
function isOurs(event) {
  const { target, shiftKey, ctrlKey, metaKey, altKey } = event;
  const key = keyOf(event);
  if (ctrlKey || metaKey || altKey) return false;
  if (key === "Enter") return !shiftKey && target.matches("button, a, summary, input");
  if (MOVING_KEYS.test(key)) return target.matches("[role=slider], ol, ul, .dw-lines, input");
  if (isHint(key)) return Boolean(target.closest(".dw-board").querySelector(".dw-ask-hint"));
  return /^[1-8 ]$/.test(key);
}

export function listenToKeys(board, send, signal) {
  // JupyterLab keeps its shortcuts, but for our keys: there, 1 would turn the cell into a heading.
  const onAnyKey = (event) => {
    if (!board.contains(event.target)) return;
    board.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));
    // The slider's own End goes to where its range ended when it was made.
    if (event.key === "End" && event.target.matches(".dw-replay [role=slider]")) {
      event.stopPropagation();
      event.preventDefault();
      send("leave-replay");
    }
  };
  window.addEventListener("keydown", onAnyKey, { signal, capture: true });
  const onKey = (event) => {
    const key = keyOf(event);
    const picks = /^[1-8]$/.test(key);
    const space = key === " ";
    if (key === "Escape")
      event.target.closest(".dw-review")?.querySelector(".dw-close-review").click();
    if (!isOurs(event) || !(picks || space || isHint(key))) return;
    if (event.target.matches("input, select, textarea, [role=slider]")) return;
    event.stopPropagation();
    // On a button, Space presses that button.
    if (space && event.target.matches("button, a, summary")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (picks) send("pick", { token: Number(key) - 1 });
    else send(space ? "advance" : "hint");
  };
  board.addEventListener("keydown", onKey, { signal });
  keepFocus(board, signal);
  takeKeys(board);
}
