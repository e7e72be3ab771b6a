// Sends a file as soon as it is chosen. One that is too large is refused here, at once.

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  const most = Number(target.dataset.mostBytes);
  const words = `That file is too large: the limit is ${most.toLocaleString("en")} bytes.`;
  target.setCustomValidity(target.files[0].size > most ? words : "");
  if (target.reportValidity()) target.form.requestSubmit();
});
