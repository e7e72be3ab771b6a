// All the words of a page, shown or not, and whatever text has too little room.
() => {
  const skipped = "script, style, .dw-language, .code, .dw-address, #loading, .jp-OutputPrompt";
  const words = [document.title];
  const lines = [];
  const cramped = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: holder } = walker.currentNode;
    if (!data.trim() || holder.closest(skipped)) continue;
    const isShown = holder.checkVisibility({ visibilityProperty: true });
    if (!isShown && holder.matches(".jp-OutputArea-output")) continue; // Voilà's own placeholder
    words.push(data);
    if (!isShown || holder.closest("svg, option")) continue;
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    const text = range.getBoundingClientRect();
    const group = holder.closest(".dw-top, .dw-heading, .dw-dock, .dw-panel, table, form");
    if (group && holder.offsetWidth > 1) {
      for (const line of range.getClientRects()) lines.push({ data, group, line });
    }
    for (let box = holder; box && text.width; box = box.parentElement) {
      const style = getComputedStyle(box);
      const room = box.getBoundingClientRect();
      // What scrolls, ends in an ellipsis or is only read aloud is meant to.
      const isMeant = style.textOverflow === "ellipsis" || room.width <= 1 || room.height <= 1;
      if (isMeant || (/auto|scroll/.test(style.overflowX) && box !== document.body)) break;
      const holds = box.matches("button, .button, html") || style.overflowX !== "visible";
      if (holds && (text.left < room.left - 1 || text.right > room.right + 1)) cramped.push(data);
    }
  }
  for (const [n, { data, group, line: a }] of lines.entries()) {
    const isUnder = ({ line: b }) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 2;
    if (lines.slice(0, n).some((other) => other.group === group && isUnder(other)))
      cramped.push(data);
  }
  for (const name of ["aria-label", "title", "alt", "placeholder"]) {
    for (const part of document.body.querySelectorAll(`[${name}]:not(.widget-label)`))
      words.push(part.getAttribute(name));
  }
  const code = document.querySelector(".code")?.textContent || "\0";
  if (document.documentElement.scrollWidth > innerWidth) cramped.push("the page");
  return { words: words.join("\n").replaceAll(code, ""), cramped };
};
