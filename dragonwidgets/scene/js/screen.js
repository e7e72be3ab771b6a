// One view of a scene: decides when to draw, and draws.

import { Actor } from "./actor.js";
import { frameBoard, toWindow } from "./framing.js";
import { Labels } from "./labels.js";
import { observe } from "./page.js";
import { Pace } from "./pace.js";
import { findOrCopy, graphics, openView } from "./three-view.js";

const MAX_PIXEL_RATIO = 3;
const MAX_STEP_SECONDS = 0.5;
const DRAG_SECONDS = 0.3;
const RETRY_MILLISECONDS = 300;

const seconds = () => performance.now() / 1000;

export class Screen {
  constructor({ stage, holder, free, setup, flat, signal }) {
    Object.assign(this, { stage, holder, free, setup, flat, signal });
    this.actors = new Map();
    this.labels = new Labels(holder);
    this.pace = new Pace(graphics() === "software");
    this.turn = 0;
    this.turnedAt = -Infinity;
    this.clock = 0;
    // The observer below first reports a frame or two from now.
    const { top, bottom } = holder.getBoundingClientRect();
    this.onScreen = bottom > 0 && top < innerHeight;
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
    holder.addEventListener("webglcontextlost", redraw, { signal, capture: true });
    this.calm.addEventListener("change", redraw, { signal });
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.request);
      clearTimeout(this.timer);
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
    this.posed = false;
    this.attempt(() => this.pose(frame));
  }

  /** The flat picture stands in for a scene that throws, until a later drawing succeeds. */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      if (!this.signal.aborted) this.flat.standInAfter(error);
    }
  }

  pose(frame) {
    const now = seconds();
    for (const [name, pose] of Object.entries(frame.poses)) {
      if (!this.actors.has(name)) {
        this.actors.set(name, new Actor(findOrCopy(this.stage.scene, name), this.actors.size));
      }
      this.actors.get(name).direct(pose, now, frame.cut || this.calm.matches);
    }
    this.labels.write(frame.labels, Object.keys(frame.poses));
    this.holder.classList.toggle("dw-pickable", frame.picks.length > 0);
    this.posed = true;
    this.redraw();
    if (this.visible) this.opening ??= this.attempt(() => this.open());
  }

  /** Turns the board by a drag, within its limit. */
  turnBy(radians) {
    const { limit } = this.setup.drag;
    this.turn = Math.min(limit, Math.max(-limit, this.turn + radians));
    this.turnedAt = seconds();
    this.redraw();
  }

  /** Where an actor, or a point in its own coordinates, shows in the window. */
  locate(name, point = [0, 0, 0]) {
    const canvas = this.arrange(seconds(), 0);
    const { scene } = this.stage;
    scene.updateMatrixWorld(true);
    const object = name ? scene.getObjectByName(name) : scene;
    const place = object.localToWorld(scene.position.clone().fromArray(point));
    return toWindow(place, this.lens, canvas);
  }

  /** Where points of the scene show, as it was last drawn. */
  locateAll(points) {
    const canvas = this.holder.getBoundingClientRect();
    const { position } = this.stage.scene;
    return points.map((at) => toWindow(position.clone().fromArray(at), this.lens, canvas));
  }

  redraw() {
    this.stale = true;
    this.requestFrame();
  }

  requestFrame() {
    if (this.request || !this.visible || this.signal.aborted) return;
    clearTimeout(this.timer);
    this.request = requestAnimationFrame((offered) => {
      this.request = null;
      if (this.visible) this.attempt(() => this.draw(offered));
    });
  }

  /** Views share one scene, so each sets it up before it uses it. */
  arrange(now, elapsed) {
    this.clock += elapsed;
    const { scene } = this.stage;
    for (const [name, actor] of this.actors) {
      if (!actor.object.parent) findOrCopy(scene, name);
      actor.apply(now, this.clock, elapsed);
    }
    if (this.setup.drag) scene.getObjectByName(this.setup.drag.actor).rotation.y = this.turn;
    const canvas = this.holder.getBoundingClientRect();
    const free = this.free.getBoundingClientRect();
    const { aside } = this.frame;
    const wide = aside && free.width > free.height * aside.aspect;
    if (wide) scene.getObjectByName(aside.actor).position.fromArray(aside.at);
    const { bounds } = wide ? aside : this.frame;
    this.lens = frameBoard(this.stage, this.setup, bounds, this.turn, canvas, free);
    this.holder.toggleAttribute("data-upright", this.lens.upright === true);
    return canvas;
  }

  draw(offered) {
    // Idling alone is no reason to take a context from another board.
    if (this.view?.frozen && !this.stale) return;
    if (!this.posed || !this.holder.clientWidth || !this.free.clientHeight) return;
    if (!this.view) {
      this.opening ??= this.attempt(() => this.open());
      return;
    }
    // Scenery can join the scene at any time.
    const pictures = this.stage.loadPictures();
    if (pictures) {
      this.attempt(() => pictures.then(() => this.redraw()));
      return;
    }
    const now = seconds();
    const elapsed = this.calm.matches ? 0 : Math.min(now - (this.drawnAt ?? now), MAX_STEP_SECONDS);
    this.drawnAt = now;
    const canvas = this.arrange(now, elapsed);
    const actors = [...this.actors.values()];
    // On a slow machine the first frame is a quick one too, so that something shows sooner.
    const early = this.pace.slow && !this.holder.dataset.shown;
    const moving =
      early || now < this.turnedAt + DRAG_SECONDS || actors.some((actor) => actor.busy(now));
    const scale = this.pace.scale(moving);
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO) * scale;
    if (
      !this.paint(Math.round(canvas.width * ratio), Math.round(canvas.height * ratio), scale < 1)
    ) {
      this.timer = setTimeout(() => this.redraw(), RETRY_MILLISECONDS);
      return;
    }
    this.labels.place(this.stage.scene, this.lens, canvas, this.free.getBoundingClientRect());
    this.holder.closest(".dw-board")?.setAttribute("data-pace", this.pace.slow ? "slow" : "fast");
    this.holder.dataset.shown = moving ? "moving" : this.frame.serial;
    this.stale = false;

    const idling = !this.calm.matches && actors.some((actor) => actor.idles);
    if (moving || idling) this.pace.time(offered, scale);
    if (moving) this.redraw();
    else if (idling && this.pace.pause)
      this.timer = setTimeout(() => this.requestFrame(), this.pace.pause);
    else if (idling) this.requestFrame();
  }

  paint(width, height, quick) {
    try {
      const drawn = this.view.draw(this.lens, width, height, quick);
      this.failures = drawn ? 0 : (this.failures ?? 0) + 1;
    } catch (error) {
      if (!/WebGL context/.test(error.message)) throw error;
      this.failures = Infinity;
    }
    if (this.failures > 2) this.flat.standIn("noContext");
    else if (this.failures === 0) this.flat.standIn(null);
    return this.failures === 0;
  }

  /** A view takes a WebGL context, so it is made only once the board is on screen. */
  async open() {
    const onStale = (steering) => {
      if (steering) this.turnedAt = seconds();
      this.redraw();
    };
    const view = await openView(this.stage, this.holder, this.setup.drag?.carrier, onStale);
    if (this.signal.aborted) {
      view.close();
      return;
    }
    this.view = view;
    this.draw(performance.now());
  }
}
