// Downloads and uploads for the toolbar.

// More than any record, and less than would make the server drop the connection.
const MOST_BYTES_SENT = 5_000_000;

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
    URL.revokeObjectURL(link.href);
  };
  channel.on("msg:custom", onMessage);
  signal.addEventListener("abort", () => channel.off("msg:custom", onMessage));

  const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
  picker.addEventListener("change", async () => {
    const bytes = await picker.files[0]?.slice(0, MOST_BYTES_SENT).arrayBuffer();
    picker.value = "";
    if (bytes) send("upload", {}, [bytes]);
  });
  const onClick = (event) => event.target.closest(".dw-upload") && picker.click();
  board.addEventListener("click", onClick, { signal });
}
