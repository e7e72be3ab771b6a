// A link is written as for the served app, where this one address is every page.
if (new URLSearchParams(location.search).has("game"))
  location.replace(`play.html${location.search}`);
