// Sends a file as soon as it is chosen. One that is too large is refused here, at once.

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const most = Number(target.dataset.mostBytes);
  target.setCustomValidity(target.files[0].size > most ? target.dataset.tooLarge : "");
  if (target.reportValidity()) target.form.requestSubmit();
});
