// Downloads and uploads for the toolbar.

// More than any record, and less than would make the server drop the connection.
const MOST_BYTES_SENT = 5_000_000;
const DOWNLOAD_MILLISECONDS = 60_000;

// A board that is shown twice gets each message in both views.
const saved = new WeakSet();

export function listenForFiles(board, channel, send, signal) {
  const onMessage = (message) => {
    if (!message.download || saved.has(message)) return;
    saved.add(message);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([message.text], { type: "application/json" }));
    link.download = message.download;
    link.click();
    // iOS drops a download whose address is revoked at once.
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
  };
  channel.on("msg:custom", onMessage);
  signal.addEventListener("abort", () => channel.off("msg:custom", onMessage));

  const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
  // iOS tells nothing of a picker that is not in the document.
  picker.hidden = true;
  document.body.append(picker);
  signal.addEventListener("abort", () => picker.remove());
  picker.addEventListener("change", async () => {
    const bytes = await picker.files[0]?.slice(0, MOST_BYTES_SENT).arrayBuffer();
    picker.value = "";
    if (bytes) send("upload", {}, [bytes]);
  });
  const onClick = (event) => event.target.closest(".dw-upload") && picker.click();
  board.addEventListener("click", onClick, { signal });
}
