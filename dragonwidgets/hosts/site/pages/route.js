// Goes on to the page that this address means, in the visitor's language: play.de.html, say.
//
// A link is written as for the served app, where one address is most pages, in every language.

(() => {
  const known = document.currentScript.dataset.languages.split(" ");
  const key = `dragonwidgets ${new URL("./", location).pathname} language`;
  const address = new URL(location);
  const query = address.searchParams;

  function firstKnown(wishes) {
    const tags = wishes.filter(Boolean).map((wish) => wish.toLowerCase().replaceAll("-", "_"));
    const find = (tag) => known.find((code) => code.toLowerCase() === tag);
    return tags.map((tag) => find(tag) ?? find(tag.split("_")[0])).find(Boolean);
  }

  const asked = firstKnown([query.get("lang")]);
  let remembered;
  try {
    if (asked) localStorage.setItem(key, asked);
    remembered = localStorage.getItem(key);
    // Or whoever is sent this address would get this language too.
    address.search = address.search.replace(/(?<=[?&])lang=[^&]*&?/g, "").replace(/[?&]$/, "");
  } catch {} // it stays in the address
  const wanted = firstKnown([asked, remembered, ...navigator.languages]) ?? "en";

  const [, name = "index", named = "en"] = address.pathname.match(/(\w+)(?:\.(\w+))?\.html$/) ?? [];
  let page = name;
  if (name === "index" && query.has("setup")) page = "table";
  else if (name === "index" && /[?&]game=/i.test(address.search)) page = "play";

  // With no network, a page comes in the one language that is kept, whatever its name says.
  window.siteLanguage = document.documentElement.lang.replace("-", "_");
  if (page !== name || (wanted !== window.siteLanguage && wanted !== named)) {
    const file = `${page}${wanted === "en" ? "" : `.${wanted}`}.html`;
    window.stop();
    location.replace(`${file}${address.search}${address.hash}`);
  } else if (address.href !== location.href) history.replaceState(null, "", address);
})();
