// A link is written as for the served app, where this one address is every page.
if (/[?&]game=/i.test(location.search)) location.replace(`play.html${location.search}`);
