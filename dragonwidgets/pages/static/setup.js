// A link that was made for other options than the form now has must not be handed out.

document.addEventListener("input", ({ target }) => {
  if (target.name) document.querySelector(".invitation")?.remove();
});
