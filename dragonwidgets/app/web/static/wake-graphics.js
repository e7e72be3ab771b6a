// A worker: see served.js.

new OffscreenCanvas(1, 1).getContext("webgl");
self.close();
