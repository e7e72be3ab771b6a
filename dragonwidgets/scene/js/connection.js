// Keeps a page up with its kernel, and says in words when that is away, gone or silent.

import { greet, kernelOf, listen, whenRestored } from "./manager.js";
import { resolveModel } from "./three-view.js";

// Somebody who was sent a link has a game before them, and knows of no Python.
const about = (words, news) => words[(document.body.dataset.voila ? "game" : "python") + news];
const ANSWER_MILLISECONDS = 2500;
const OFFLINE_MILLISECONDS = 700;
const TICKS = 10;
const ENDINGS = ["dead", "restarting", "autorestarting", "terminating"];

/**
 * A page that loads or reconnects takes all the widgets' states at one moment, and drops their
 * updates until their scripts have come. So when that is over, it asks for the changes again.
 * It needs no view: the one that would show this board may be among what was missed.
 */
export async function keepUp(model) {
  const channel = await resolveModel(model, "channel").catch(() => null);
  if (!channel) return; // its board was closed meanwhile
  const lifetime = new AbortController();
  channel.once("destroy", () => lifetime.abort());
  const ask = () => channel.comm_live && greet(channel, { action: "catch-up" });
  whenRestored(model.widget_manager, ask, lifetime.signal);
}

export function watchKernel(channel, words, say, signal) {
  const kernel = kernelOf(channel);
  if (!kernel) return;
  let gone = false;
  const check = () => {
    gone ||= Boolean(kernel.isDisposed) || ENDINGS.includes(kernel.status);
    const away = kernel.connectionStatus !== "connected";
    // A page that can bring its match back cancels this event, and takes over from here.
    const lost = new Event("dragonwidgets:lost", { cancelable: true });
    if (!gone && !away) say(null);
    else if (!document.dispatchEvent(lost) || !gone) say(about(words, "Away"));
    else say(about(words, "Gone"));
  };
  for (const source of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    listen(source, check, signal);
  }
  check();
}

/** A dead network leaves a socket open for a long while, so notice a click that gets no answer. */
export function watchAnswers(board, channel, words, say, signal) {
  const kernel = kernelOf(channel);
  if (!kernel) return;
  let timer = null;
  let usedAt = -Infinity;
  const complain = () => {
    if (kernel.connectionStatus !== "connected" || kernel.isDisposed) return;
    if (!navigator.onLine) say(words.offline);
    else say(kernel.status === "busy" ? about(words, "Busy") : words.noAnswer);
  };
  // In ticks, so that a page which was itself busy first reads the answer that is waiting for it.
  const countDown = (ticks, milliseconds) => {
    timer = setTimeout(
      () => (ticks ? countDown(ticks - 1, milliseconds) : complain()),
      milliseconds,
    );
  };
  const settle = () => {
    clearTimeout(timer);
    timer = null;
    say(null);
  };
  // A kernel answers every message, if only with its status.
  const onMessage = (_, { direction }) => {
    if (direction === "recv") settle();
    else if (!timer && performance.now() - usedAt < ANSWER_MILLISECONDS) {
      countDown(TICKS, (navigator.onLine ? ANSWER_MILLISECONDS : OFFLINE_MILLISECONDS) / TICKS);
    }
  };
  const onUse = () => {
    usedAt = performance.now();
  };
  for (const type of ["click", "pointerup", "keydown"]) {
    board.addEventListener(type, onUse, { signal, capture: true });
  }
  // Being offline is no harm to a server on this machine, so ask it before saying so.
  const onOffline = () => {
    if (kernel.connectionStatus !== "connected") return;
    onUse();
    channel.send({ action: "ping" }, {});
  };
  window.addEventListener("offline", onOffline, { signal });
  listen(kernel.anyMessage, onMessage, signal);
  listen(kernel.connectionStatusChanged, settle, signal);
  signal.addEventListener("abort", settle);
}
