// Shows JupyterLite no service worker but its own. It would unregister every other one on this
// host, which ends the games' offline play, or take the games' for its own and so have no files.

if (navigator.serviceWorker) {
  const { serviceWorker } = navigator;
  const scope = new URL(".", document.currentScript.src).href;
  const all = serviceWorker.getRegistrations.bind(serviceWorker);
  serviceWorker.getRegistrations = async () => (await all()).filter((one) => one.scope === scope);
  serviceWorker.getRegistration = async () => (await serviceWorker.getRegistrations())[0];
}
