// On a page that is nothing but its board, extras that would crowd the board fold into a sheet.

import { fillsPage, observe } from "./page.js";

// The height that a stage keeps for itself: with its HUD stacked, and with room for it beside.
const NARROW_PIXELS = 560;
const ROOM_PIXELS = { narrow: 560, wide: 400 };
const LOW_PIXELS = 480;

function markMore(sheet) {
  sheet.toggleAttribute("data-more", sheet.scrollHeight - sheet.scrollTop > sheet.clientHeight + 4);
}

/** Sets the board's `data-sheet` to "open" or "closed", and leaves it unset while all fits. */
export function foldExtras(board, signal) {
  if (!fillsPage(board)) return;
  let open = board.dataset.sheet === "open";
  let foldedAt; // the board's size
  const arrange = () => {
    const strips = board.querySelector(".dw-strips");
    const { clientWidth: width, clientHeight: height } = board;
    const room = ROOM_PIXELS[width < NARROW_PIXELS ? "narrow" : "wide"];
    const extra = strips?.offsetHeight;
    // Folded extras are shorter, and would seem to fit: only another size unfolds them.
    const size = `${width} ${height}`;
    const folded = extra && (foldedAt === size || height < LOW_PIXELS || height - extra < room);
    foldedAt = folded ? size : undefined;
    if (folded) board.dataset.sheet = open ? "open" : "closed";
    else delete board.dataset.sheet;
    board.querySelector(".dw-more")?.setAttribute("aria-expanded", open);
    if (!folded || !open) return;
    // Sideways it lies over the HUD, and must end above the status and the buttons.
    const sheet = board.querySelector(".dw-sheet");
    const sides = sheet.getBoundingClientRect();
    const under = [...board.querySelectorAll(".dw-status, .dw-more")]
      .map((node) => node.getBoundingClientRect())
      .filter(({ left, right }) => right > sides.left && left < sides.right);
    const top = Math.min(...under.map((rect) => rect.top));
    board.style.setProperty("--dock-height", `${board.getBoundingClientRect().bottom - top}px`);
    markMore(sheet);
  };
  const onScroll = ({ target }) => target.matches(".dw-sheet") && markMore(target);
  board.addEventListener("scroll", onScroll, { signal, capture: true });
  // In the next frame, since arranging resizes what is observed.
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || arrange()));
  signal.addEventListener("abort", () => sizes.disconnect());
  const watch = () => {
    for (const node of [board, ...board.querySelectorAll(".dw-strips")]) sizes.observe(node);
  };
  observe(MutationObserver, [board, ...board.children], watch, signal, { childList: true });
  watch();
  arrange();

  const onClick = ({ target }) => {
    // Something that grows while it is in use, such as the log, must not fold away.
    if (target.closest(".dw-more")) open = !open;
    else if (target.closest(".dw-toolbar")) open = true;
    arrange();
  };
  board.addEventListener("click", onClick, { signal });
  const onKey = (event) => {
    if (event.key !== "Escape" || board.dataset.sheet !== "open") return;
    board.querySelector(".dw-more").focus();
    open = false;
    arrange();
  };
  board.addEventListener("keydown", onKey, { signal });
  const reveal = (changes) => {
    const shown = changes.find(
      ({ target, oldValue }) =>
        target.matches(".dw-moves:not(.dw-hidden)") && oldValue?.includes("dw-hidden"),
    );
    if (shown) requestAnimationFrame(() => shown.target.scrollIntoView({ block: "nearest" }));
  };
  const classes = { subtree: true, attributeOldValue: true, attributeFilter: ["class"] };
  observe(MutationObserver, [board], reveal, signal, classes);
}
