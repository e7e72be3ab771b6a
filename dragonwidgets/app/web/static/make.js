// The page that makes a board. The server checks each change, and draws the result.

const form = document.getElementById("board");
const upload = document.getElementById("upload");
let chosen = null;
let latest = 0;

async function update({ keepTyping = false } = {}) {
  const number = ++latest;
  const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
  const text = await fetch(address).then(
    (reply) => reply.text(),
    () => "",
  );
  if (number !== latest) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("result")) {
    document.querySelector(".length").textContent = "The server does not answer. Try again.";
    return;
  }
  for (const id of ["result", "uses"])
    document.getElementById(id).replaceWith(page.getElementById(id));
  chosen = null;
  form.elements.made.value = page.getElementById("board").elements.made.value;
  upload.action = page.getElementById("upload").getAttribute("action");
  if (!keepTyping) form.elements.jumps.value = document.getElementById("result").dataset.jumps;
  history.replaceState(null, "", upload.action);
}

function tap(cover) {
  const { square } = cover.dataset;
  const jumps = document.getElementById("result").dataset.jumps.split(", ").filter(Boolean);
  const others = jumps.filter((jump) => !jump.startsWith(`${square}-`));
  if (chosen === cover || (!chosen && others.length === jumps.length)) {
    chosen = cover.classList.toggle("chosen") ? cover : null;
    return;
  }
  const wanted = chosen ? [...jumps, `${chosen.dataset.square}-${square}`] : others;
  form.elements.jumps.value = wanted.join(", ");
  update();
}

document.addEventListener("click", ({ target }) => target.dataset.square && tap(target));
form.addEventListener("change", () => form.reportValidity() && update({ keepTyping: true }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  update({ keepTyping: true });
});
