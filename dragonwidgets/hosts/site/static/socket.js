/** As much of a WebSocket as Jupyter uses. What comes before it is open waits. */
export class Socket {
  protocol = "v1.kernel.websocket.jupyter.org";
  #waiting = [];

  constructor(send) {
    this.send = (buffer) => send(new Uint8Array(buffer));
  }

  open() {
    this.onopen({});
    const waiting = this.#waiting;
    this.#waiting = null;
    for (const data of waiting) this.deliver(data);
  }

  deliver(data) {
    if (this.#waiting) this.#waiting.push(data);
    else this.onmessage({ data: data.buffer });
  }

  close() {}
}
