// A worker: see pages/own-kernel.js.

new OffscreenCanvas(1, 1).getContext("webgl");
self.close();
