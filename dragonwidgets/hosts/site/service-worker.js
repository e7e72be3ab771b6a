// Keeps a whole edition of the site, for a visit with no network. pages.py puts `self.site` first.
//
// Every file's address names its edition, and a page names only its own. So editions cannot mix.

const { assets, files } = self.site;
const LANGUAGE = location.search.slice(1) || "en"; // the one that is kept
const PAGE = /^(index|play|make|table)(\.\w+)?\.html$/;
const fileOf = (page) => (LANGUAGE === "en" ? `${page}.html` : `${page}.${LANGUAGE}.html`);
const PAGES = [...["index", "play", "make", "table"].map(fileOf), "manifest.json"];
const PATIENCE_MILLISECONDS = 3000; // with a line that is there, but carries nothing
const { scope } = self.registration;
const OURS = `dragonwidgets ${scope} edition `; // several sites may share a host

/** The oldest first. */
const editions = async () => (await caches.keys()).filter((name) => name.startsWith(OURS));

async function install() {
  const pages = await Promise.all(
    PAGES.map(async (name) => {
      const response = await fetch(name, { cache: "no-cache" });
      const text = await response.text();
      if (!text.includes(assets)) throw new Error(`${name} is of another edition.`);
      // A new response, since a browser opens no page from one that was redirected.
      const headers = { "Content-Type": response.headers.get("Content-Type") };
      return [name, new Response(text, { headers })];
    }),
  );
  const cache = await caches.open(OURS + assets);
  const isOurs = (name) => !name.startsWith("python/words/") || name.endsWith(`/${LANGUAGE}.bin`);
  await cache.addAll(files.filter(isOurs).map((name) => assets + name));
  // Last, so that an edition with a page has all that it needs.
  for (const page of pages) await cache.put(...page);
}

// It takes over once no page of the edition before is open, since such a page needs its own files.
async function activate() {
  const all = await editions();
  for (const name of all.slice(0, Math.max(0, all.indexOf(OURS + assets))))
    await caches.delete(name);
  await self.clients.claim();
}

async function kept(address) {
  for (const cacheName of (await editions()).reverse()) {
    const found = await caches.match(address, { cacheName });
    if (found) return found;
  }
}

/** The host's own, if it answers soon: a new export then shows at the next visit. */
async function page(request, name) {
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const first = await Promise.race([fresh, late]);
  if (first?.ok || first?.type === "opaqueredirect") return first;
  return (await kept(name)) ?? (await kept(fileOf(name.split(".")[0]))) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  if (PAGE.test(name) || PAGES.includes(name)) event.respondWith(page(request, name));
  else if (name.startsWith("files-")) {
    event.respondWith(kept(name).then((found) => found ?? fetch(request)));
  }
});
