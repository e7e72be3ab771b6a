// Counts what a page draws and plays, from outside the boards.
window.probe = { frames: 0, calls: 0, mostCalls: 0, sounds: 0, buffers: 0, lateFrames: 0 };

for (const context of [window.WebGLRenderingContext, window.WebGL2RenderingContext]) {
  for (const [name, change] of Object.entries({ createBuffer: 1, deleteBuffer: -1 })) {
    const original = context.prototype[name];
    context.prototype[name] = function (...args) {
      window.probe.buffers += change;
      return original.apply(this, args);
    };
  }
  for (const name of ["drawElements", "drawArrays"]) {
    const draw = context.prototype[name];
    context.prototype[name] = function (...args) {
      const { probe } = window;
      if (probe.calls++ === 0) {
        queueMicrotask(() => {
          probe.frames += 1;
          probe.mostCalls = Math.max(probe.mostCalls, probe.calls);
          probe.calls = 0;
        });
      }
      return draw.apply(this, args);
    };
  }
}

const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...args) {
  window.probe.sounds += 1;
  return start.apply(this, args);
};

/** How many frames are drawn while the browser offers this many. */
window.probe.drawnDuring = async (offers) => {
  const offer = () => new Promise(requestAnimationFrame);
  for (let settling = 0; settling < 5; settling++) await offer();
  const before = window.probe.frames;
  for (let count = 0; count < offers; count++) await offer();
  return window.probe.frames - before;
};
