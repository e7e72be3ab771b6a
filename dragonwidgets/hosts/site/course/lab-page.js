// Runs on JupyterLite's page before the application does, and mends three of its ways.

{
  const { serviceWorker } = navigator;
  const scope = new URL(".", document.currentScript.src).href;

  // JupyterLite would unregister every service worker on this host, which ends the games' offline
  // play, or take the games' for its own and so have no files.
  function hideOtherServiceWorkers() {
    const all = serviceWorker.getRegistrations.bind(serviceWorker);
    serviceWorker.getRegistrations = async () => (await all()).filter((one) => one.scope === scope);
    serviceWorker.getRegistration = async () => (await serviceWorker.getRegistrations())[0];
  }

  // A reload with Shift goes round the service worker, through which a kernel reaches its files.
  async function undoHardReload() {
    const key = `dragonwidgets ${scope} reloaded`;
    const isBypassed = !serviceWorker.controller && (await serviceWorker.getRegistration())?.active;
    if (!isBypassed || sessionStorage.getItem(key)) return sessionStorage.removeItem(key);
    sessionStorage.setItem(key, "once");
    location.reload();
  }

  // On a slow device one autosave overtakes another, and asks whether to overwrite a changed file.
  function saveInTurn(_, { newValue: widget }) {
    if (!widget?.context) return;
    window.jupyterapp.shell.currentChanged.disconnect(saveInTurn);
    const contexts = Object.getPrototypeOf(widget.context);
    const [{ save }, running, waiting] = [contexts, new WeakMap(), new WeakMap()];
    contexts.save = function () {
      const start = () => {
        waiting.delete(this);
        return running.set(this, this.isDisposed ? undefined : save.call(this)).get(this);
      };
      if (!waiting.has(this))
        waiting.set(this, Promise.allSettled([running.get(this)]).then(start));
      return waiting.get(this);
    };
  }

  if (serviceWorker) {
    hideOtherServiceWorkers();
    undoHardReload();
  }
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
      app.shell.currentChanged.connect(saveInTurn);
    },
  });
}
