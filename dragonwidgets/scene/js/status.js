// A status line has a fixed height, so that the board never moves. Long words get smaller type.

import { observe } from "./page.js";

export function fitStatus(board, signal) {
  const fit = () => {
    const status = board.querySelector(".dw-status");
    const words = status?.querySelector(".widget-html-content");
    if (!words) return;
    status.removeAttribute("data-tight");
    status.toggleAttribute("data-tight", words.offsetHeight > status.clientHeight + 1);
  };
  const onChanges = (changes) =>
    changes.some(({ target }) => target.closest(".dw-status")) && fit();
  observe(MutationObserver, [board], onChanges, signal, { subtree: true, childList: true });
  observe(ResizeObserver, [board], fit, signal);
}
