// The browser's half of a stage. It holds no game rule: it shows the frames that it is sent.

import { describeBoard } from "./access.js";
import { keepUp, watchAnswers, watchKernel } from "./connection.js";
import { listenForFiles } from "./files.js";
import { Flat } from "./flat.js";
import { explainGreyed } from "./greyed.js";
import { listenToKeys } from "./keyboard.js";
import { releaseClosedModels } from "./manager.js";
import { createNotice, element, whenAttached } from "./page.js";
import { listenToPointer } from "./pointer.js";
import { keepPreferences } from "./preferences.js";
import { Screen } from "./screen.js";
import { foldExtras } from "./sheet.js";
import { createSpeaker } from "./sound.js";
import { fitStatus } from "./status.js";
import { keepStill } from "./still.js";
import { graphics, hasLoaded, loadScene, resolveModel } from "./three-view.js";

/** Gives a screen for the scene. Where there can be none, the flat picture stands in. */
async function openScreen(model, el, flat, signal) {
  if (!graphics()) return flat.standIn("noWebGL");
  const setup = model.get("setup");
  const renderer = await resolveModel(model, "renderer").catch(() => null);
  if (signal.aborted) return;
  if (!hasLoaded(renderer)) return flat.standIn("noLibrary");
  try {
    const stage = await loadScene(renderer, setup.parts);
    if (signal.aborted) return;
    const holder = element("div", "dw-canvas", el);
    return new Screen({ stage, holder, free: el, setup, flat, signal });
  } catch (error) {
    if (!signal.aborted) flat.standInAfter(error);
  }
}

async function mount(model, el, lifetime) {
  const { signal } = lifetime;
  const channel = await resolveModel(model, "channel");
  if (signal.aborted) return;
  // A view that is removed while it is still being made is never told, so also end with the board.
  const end = () => lifetime.abort();
  channel.once("destroy", end);
  signal.addEventListener("abort", () => channel.off("destroy", end));
  // A view that replaces another is laid out just before its first frame is sent.
  if (!channel.get("frame").serial) await new Promise((go) => channel.once("change:frame", go));
  if (signal.aborted) return;
  await whenAttached(el, signal);
  if (signal.aborted) return;
  const board = el.closest(".dw-board");
  const notice = createNotice(el, signal);
  const frame = () => channel.get("frame");
  const send = (action, more, buffers) =>
    channel.comm_live && channel.send({ action, serial: frame().serial, ...more }, {}, buffers);
  // A tap answers the picture, but a key answers the words, which come before their frame.
  const sendKey = (action, more) =>
    send(action, { ...more, serial: Math.max(frame().serial, channel.get("announced") ?? 0) });

  const words = model.get("words");
  describeBoard(board, words, signal);
  listenToKeys(board, sendKey, signal);
  listenForFiles(board, channel, send, signal);
  if (channel.comm_live) {
    watchKernel(channel, words, (text) => notice("kernel", text), signal);
    watchAnswers(board, channel, words, (text) => notice("answer", text), signal);
  } else keepStill(board, words, signal);
  explainGreyed(board, (text) => notice("greyed", text), signal);
  foldExtras(board, signal);
  fitStatus(board, signal);
  keepPreferences(channel, send, signal);

  const flat = new Flat({ parent: el, channel, words, send, signal });
  const screen = await openScreen(model, el, flat, signal);
  if (signal.aborted) return;
  const speak = model.get("audible") ? createSpeaker(board, signal) : () => {};
  const onFrame = () => {
    screen?.show(frame());
    if ((screen ?? flat).visible) speak(channel, frame());
  };
  channel.on("change:frame", onFrame);
  signal.addEventListener("abort", () => channel.off("change:frame", onFrame));
  if (!screen) return;
  screen.show({ ...frame(), cut: true });
  listenToPointer(screen.holder, screen, send, signal);
}

export default { keepUp, mount, releaseClosedModels };
