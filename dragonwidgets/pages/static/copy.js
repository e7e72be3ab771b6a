// The button beside an invitation.

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".dw-copy")) return;
  const link = target.parentNode.querySelector(".dw-link");
  link.select();
  // Without HTTPS there is no clipboard API.
  const copied = await navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  );
  if (copied || document.execCommand("copy")) target.textContent = target.dataset.done;
});
