// A link is written as for the served app, where this one address is most pages.
if (/[?&]setup=/.test(location.search)) location.replace(`table.html${location.search}`);
else if (/[?&]game=/i.test(location.search)) location.replace(`play.html${location.search}`);
