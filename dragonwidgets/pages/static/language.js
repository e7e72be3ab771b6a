// The chooser opens this address with `lang=`, and a page that is opened so remembers it.

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".dw-language")) return;
  const address = new URL(location);
  address.searchParams.set("lang", target.value);
  location.replace(address);
});

// An exported site sets no cookie, and has seen to this already.
if (!window.siteLanguage) {
  const address = new URL(location);
  const { lang } = document.documentElement;
  const start = (code) => code?.toLowerCase().split(/[-_]/)[0];
  if (start(address.searchParams.get("lang")) === start(lang)) {
    const cookie = `dragonwidgets_language=${lang}`;
    const path = new URL("..", document.currentScript.src).pathname;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS
    document.cookie = `${cookie}; path=${path}; max-age=31536000; samesite=lax`;
    // Or whoever is sent this address would get this language too.
    address.searchParams.delete("lang");
    if (document.cookie.includes(cookie)) history.replaceState(null, "", address);
  }
}
