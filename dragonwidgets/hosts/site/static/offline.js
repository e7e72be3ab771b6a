/** Whether the site is now kept for visits with no network. It takes HTTPS, and storage. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register(`service-worker.js?${window.siteLanguage}`);
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false;
  }
}
