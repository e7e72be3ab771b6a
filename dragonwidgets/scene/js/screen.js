// One view of a scene: decides when to draw, and draws.

import { Actor } from "./actor.js";
import { frameBoard, toWindow } from "./framing.js";
import { Labels } from "./labels.js";
import { observe } from "./page.js";
import { openView } from "./three-view.js";

const MAX_PIXEL_RATIO = 3;
const MAX_STEP_SECONDS = 0.25;

const seconds = () => performance.now() / 1000;

export class Screen {
  constructor({ stage, holder, free, setup, notice, signal }) {
    Object.assign(this, { stage, holder, free, setup, notice, signal });
    this.actors = new Map();
    this.labels = new Labels(holder);
    this.turn = 0;
    this.clock = 0;
    this.onScreen = false;
    this.calm = matchMedia("(prefers-reduced-motion: reduce)");

    const redraw = () => this.redraw();
    observe(ResizeObserver, [holder, free], redraw, signal);
    const onCrossing = (entries) => {
      this.onScreen = entries.at(-1).isIntersecting;
      redraw();
    };
    observe(IntersectionObserver, [holder], onCrossing, signal);
    document.addEventListener("visibilitychange", redraw, { signal });
    // Zooming, or a move to another display, changes the pixel ratio.
    window.addEventListener("resize", redraw, { signal });
    this.calm.addEventListener("change", redraw, { signal });
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.request);
      this.view?.close();
      holder.remove();
    });
    // For tests and benchmarks, which have to know where things are drawn.
    holder.screen = this;
  }

  get visible() {
    return this.onScreen && !document.hidden;
  }

  show(frame) {
    this.frame = frame;
    const now = seconds();
    for (const [name, pose] of Object.entries(frame.poses)) {
      if (!this.actors.has(name)) {
        this.actors.set(name, new Actor(this.stage.scene.getObjectByName(name), this.actors.size));
      }
      this.actors.get(name).direct(pose, now, frame.cut || this.calm.matches);
    }
    this.labels.write(frame.labels);
    this.holder.classList.toggle("dw-pickable", frame.picks.length > 0);
    this.redraw();
  }

  /** Turns the board by a drag, within its limit. */
  turnBy(radians) {
    const { limit } = this.setup.drag;
    this.turn = Math.min(limit, Math.max(-limit, this.turn + radians));
    this.redraw();
  }

  /** Where an actor, or a point in its own coordinates, shows in the window. */
  locate(name, point = [0, 0, 0]) {
    const canvas = this.arrange(seconds(), 0);
    const { scene, camera } = this.stage;
    scene.updateMatrixWorld(true);
    const object = name ? scene.getObjectByName(name) : scene;
    return toWindow(object.localToWorld(scene.position.clone().fromArray(point)), camera, canvas);
  }

  redraw() {
    if (this.request || !this.visible || this.signal.aborted) return;
    this.request = requestAnimationFrame(() => {
      this.request = null;
      if (this.visible) this.draw();
    });
  }

  /** Views share one scene and one camera, so each sets up both before it uses them. */
  arrange(now, elapsed) {
    this.clock += elapsed;
    for (const actor of this.actors.values()) actor.apply(now, this.clock, elapsed);
    const { scene, camera } = this.stage;
    if (this.setup.drag) scene.getObjectByName(this.setup.drag.actor).rotation.y = this.turn;
    const canvas = this.holder.getBoundingClientRect();
    const free = this.free.getBoundingClientRect();
    frameBoard(camera, this.setup, this.frame.bounds, this.turn, canvas, free);
    return canvas;
  }

  draw() {
    if (!this.holder.clientWidth || !this.free.clientHeight) return;
    const now = seconds();
    const elapsed = this.calm.matches ? 0 : Math.min(now - (this.drawnAt ?? now), MAX_STEP_SECONDS);
    this.drawnAt = now;
    const canvas = this.arrange(now, elapsed);
    if (!this.view) {
      this.opening ??= this.open();
      return;
    }
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    this.view.draw(Math.round(canvas.width * ratio), Math.round(canvas.height * ratio));
    this.labels.place(this.stage, canvas);

    const actors = [...this.actors.values()];
    const busy = actors.some((actor) => actor.busy(now));
    this.holder.dataset.shown = busy ? "moving" : this.frame.serial;
    if (busy || (!this.calm.matches && actors.some((actor) => actor.idles))) this.redraw();
  }

  /** A view takes a WebGL context, so it is made only once the board is on screen. */
  async open() {
    const view = await openView(this.stage, this.holder, () => this.redraw());
    if (this.signal.aborted) {
      view.close();
      return;
    }
    this.view = view;
    this.draw();
  }
}
