// Holds each frame back, and all that follows it, as a slow line does after a board's words.
Object.defineProperty(HTMLDivElement.prototype, "screen", {
  configurable: true,
  set(screen) {
    Object.defineProperty(this, "screen", { value: screen, writable: true, configurable: true });
    const { channel } = screen.flat;
    if (!channel.comm || channel.lagged) return;
    channel.lagged = true;
    channel.comm.on_msg(async (message) => {
      if (message.content.data.state?.frame) await new Promise((go) => setTimeout(go, 300));
      return channel._handle_comm_msg(message);
    });
  },
});
