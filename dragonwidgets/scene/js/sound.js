// Dice sounds, made of filtered noise. Silent where there is no audio.

// Each knock is [seconds from the start, pitch in hertz, loudness].
const KNOCKS = {
  shake: [0, 0.05, 0.11, 0.15, 0.21, 0.26].map((at, n) => [at, 2600 + (n % 3) * 700, 0.35]),
  throw: [
    [0, 700, 1],
    [0.13, 950, 0.6],
    [0.22, 1200, 0.35],
    [0.28, 1400, 0.18],
  ],
};
const KNOCK_SECONDS = 0.06;

function knock(audio, at, pitch, loudness) {
  const length = Math.floor(audio.sampleRate * KNOCK_SECONDS);
  const buffer = audio.createBuffer(1, length, audio.sampleRate);
  const fade = (n) => loudness * Math.exp((-6 * n) / length);
  buffer.getChannelData(0).set(Array.from({ length }, (_, n) => (Math.random() * 2 - 1) * fade(n)));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: 2 });
  noise.connect(body).connect(audio.destination);
  noise.start(audio.currentTime + at);
}

// The last frame that each board was heard for, so that one shown twice sounds once.
const heard = new WeakMap();

export function createSpeaker(board, signal) {
  let audio = null;
  signal.addEventListener("abort", () => audio?.close());
  // WebKit starts audio only during a gesture, and a roll's sound comes later, from Python.
  const wake = () => {
    try {
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume().catch(() => {});
    } catch {
      audio = null;
    }
  };
  for (const type of ["click", "keydown"]) {
    board.addEventListener(type, wake, { signal, capture: true });
  }
  return (channel, frame) => {
    if (!frame.sounds.length || heard.get(channel) === frame) return;
    // Sounds that were scheduled while it is suspended would all play when it resumes.
    if (audio?.state !== "running") {
      if (navigator.userActivation?.hasBeenActive) wake();
      return;
    }
    heard.set(channel, frame);
    for (const [name, delay] of frame.sounds) {
      for (const [at, ...tone] of KNOCKS[name]) knock(audio, delay + at, ...tone);
    }
  };
}
