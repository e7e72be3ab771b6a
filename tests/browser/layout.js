// What is wrong with a board's layout, in words. `points` are places in the scene that must show.
(board, points) => {
  const faults = [];
  const inside = (rect) =>
    rect.left >= -0.5 &&
    rect.top >= -0.5 &&
    rect.right <= innerWidth + 0.5 &&
    rect.bottom <= innerHeight + 0.5;
  const name = (node) => node.textContent || node.className;

  for (const node of board.querySelectorAll("button, .dw-status, .dw-hud :is(h1, p, li)")) {
    if (!node.offsetWidth || !node.checkVisibility({ visibilityProperty: true })) continue;
    if (node.closest("[data-sheet=open] .dw-sheet")) node.scrollIntoView({ block: "nearest" });
    const rect = node.getBoundingClientRect();
    const clipped = node.scrollWidth > node.clientWidth + 1;
    if (!inside(rect) || clipped) faults.push(`cut off: ${name(node)}`);
    if (!node.matches("button")) continue;
    if (Math.min(rect.width, rect.height) < 44) faults.push(`too small: ${name(node)}`);
    const top = document.elementFromPoint(rect.x + rect.width / 2, rect.y + rect.height / 2);
    if (!node.contains(top)) faults.push(`covered: ${name(node)}`);
  }
  const panels = [...board.querySelectorAll(".dw-heading, .dw-top, .dw-dock, .dw-panel")];
  const [upper, lower] = panels.map((panel) => panel.getBoundingClientRect());
  if (lower && upper.height && upper.bottom > lower.top) faults.push("the panels overlap");
  const status = board.querySelector(".dw-status");
  if (status.scrollHeight > status.clientHeight + 1) faults.push("the status is cut off");

  const holder = board.querySelector(".dw-canvas");
  for (const point of points) {
    const { x, y } = holder.screen.locate(null, point);
    if (!holder.contains(document.elementFromPoint(x, y))) faults.push(`hidden: ${point}`);
  }
  return faults;
};
