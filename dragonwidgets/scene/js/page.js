// Small helpers for the page around the canvas.

export function element(tag, className, parent) {
  const node = document.createElement(tag);
  node.className = className;
  parent?.append(node);
  return node;
}

export function observe(Observer, targets, callback, signal, options) {
  const observer = new Observer(callback);
  for (const target of targets) observer.observe(target, options);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** A view is rendered before it joins its parent; its first size tells that it has. */
export function whenAttached(el, signal) {
  return new Promise((resolve) => {
    // In a task of its own: WebKit reports an error if an observer's callback changes sizes.
    observe(ResizeObserver, [el], () => el.closest(".dw-board") && setTimeout(resolve), signal);
  });
}

/** Returns `notice(topic, text)`, which says something over the board until text is null. */
export function createNotice(parent, signal) {
  const node = element("div", "dw-notice", parent);
  node.setAttribute("role", "alert");
  signal.addEventListener("abort", () => node.remove());
  const texts = new Map();
  return (topic, text) => {
    if ((texts.get(topic) ?? null) === text) return;
    if (text) texts.set(topic, text);
    else texts.delete(topic);
    node.textContent = [...texts.values()].join(" ");
  };
}

/** Whether the page is nothing but this board. */
export function fillsPage(board) {
  return Boolean(getComputedStyle(board).getPropertyValue("--dw-page-height"));
}
