// Keeps the length of a game in step with the options.

const form = document.querySelector("form");
let asking;

form.addEventListener("change", async () => {
  asking?.abort();
  asking = new AbortController();
  const query = new URLSearchParams(new FormData(form));
  for (const secret of ["seal", "die", "face"]) query.delete(secret);
  const answer = await fetch(`${form.action}?${query}`, { signal: asking.signal })
    .then((response) => response.text())
    .catch(() => "");
  const length = new DOMParser().parseFromString(answer, "text/html").getElementById("length");
  if (length) document.getElementById("length").textContent = length.textContent;
});
