// anywidget imports a module for each widget, and a page never frees a module. So that module is
// only this, and all boards of a page share one copy of the bridge.

window[Symbol.for("dragonwidgets.bridges")] ??= new Map();
const bridges = window[Symbol.for("dragonwidgets.bridges")];

function load(model) {
  const source = model.get("source");
  if (!bridges.has(source)) {
    const file = new Blob([source], { type: "text/javascript" });
    bridges.set(source, import(URL.createObjectURL(file)));
  }
  return bridges.get(source).then((module) => module.default);
}

function initialize({ model }) {
  load(model).then((bridge) => {
    bridge.releaseClosedModels(model);
    bridge.keepUp(model);
  });
}

function render({ model, el }) {
  if (!CSS.supports("selector(&)") || !CSS.supports("selector(:has(a))")) {
    el.textContent = model.get("words").tooOld;
    return () => {};
  }
  const lifetime = new AbortController();
  load(model)
    .then((bridge) => bridge.mount(model, el, lifetime))
    .catch((error) => {
      // A board that is closed while it loads loses its models; that is no fault.
      if (!lifetime.signal.aborted) console.error(error);
    });
  return () => lifetime.abort();
}

export default { initialize, render };
