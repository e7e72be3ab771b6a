// Holds each frame back, and all that follows it, as a slow line does after a board's words.
{
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  const textOf = ({ data }) => (typeof data === "string" ? data : new TextDecoder().decode(data));
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(listener) {
      let line = Promise.resolve();
      set.call(this, (event) => {
        if (textOf(event).includes('"poses"')) {
          window.probe.lateFrames += 1;
          line = line.then(() => new Promise((go) => setTimeout(go, 1200)));
        }
        line = line.then(() => listener?.(event));
      });
    },
  });
}
