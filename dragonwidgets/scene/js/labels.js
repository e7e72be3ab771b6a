// Text that follows points of the scene.

import { toWindow } from "./framing.js";
import { element } from "./page.js";
import { clearPlace } from "./tags.js";

const SMALLEST_PIXELS = 9;
const LARGEST_TAG_PIXELS = 17;
const PIECE_RADIUS = 0.45;
const PIECE_HEIGHT = 0.45; // of its middle
const TAG_SLACK_PIXELS = 3;
const NOTE_MILLISECONDS = 6000;
const MARGIN_PIXELS = 6;

export class Labels {
  constructor(holder) {
    this.holder = holder;
    this.shown = [];
  }

  /** Tags keep clear of the tokens and rings among these actors. */
  write(labels, actors) {
    this.pieces = actors.filter((name) => /^(token|landing)-/.test(name));
    for (const { node } of this.shown.splice(labels.length)) node.remove();
    this.shown = labels.map((label, index) => {
      const node = this.shown[index]?.node ?? element("bdi", "", this.holder);
      node.className = `dw-label ${label.kind}`;
      node.textContent = label.text;
      if (label.token !== undefined) element("i", "", node);
      node.dataset.key = label.key ?? "";
      node.hidden = !node.style.translate;
      return { ...label, node };
    });
  }

  /** Shows a square's words for a while, or with none takes them away. */
  tell(note) {
    clearTimeout(this.note?.timer);
    this.note?.node.remove();
    this.note = null;
    if (!note) return;
    const node = element("p", "dw-bubble", this.holder);
    Object.assign(node, { textContent: note.text, hidden: true });
    this.note = { ...note, node, timer: setTimeout(() => this.tell(), NOTE_MILLISECONDS) };
  }

  /** The token of the tag at this point of the window. */
  tokenUnder({ x, y }) {
    return this.shown.find(({ token, node }) => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      const outside = Math.max(left - x, x - right, top - y, y - bottom);
      return token !== undefined && outside <= TAG_SLACK_PIXELS;
    })?.token;
  }

  place(scene, camera, canvas, free) {
    const project = (actor, at, size) => {
      const object = actor ? scene.getObjectByName(actor) : scene;
      const point = object.localToWorld(scene.position.clone().fromArray(at));
      const centre = toWindow(point, camera, canvas);
      point.x += size * object.scale.x;
      const edge = toWindow(point, camera, canvas);
      return { ...centre, radius: Math.hypot(edge.x - centre.x, edge.y - centre.y) };
    };
    const put = (node, { x, y }) => {
      node.style.translate = `${x - canvas.left}px ${y - canvas.top}px`;
    };
    const tags = [];
    for (const { actor, at, size, least = SMALLEST_PIXELS, token, node } of this.shown) {
      const anchor = project(actor, at, size);
      const most = token === undefined ? Infinity : LARGEST_TAG_PIXELS;
      node.style.fontSize = `${Math.min(most, Math.max(least, Math.round(anchor.radius)))}px`;
      node.hidden = false;
      if (token === undefined) put(node, anchor);
      else tags.push({ node, anchor });
    }
    const discs = (tags.length ? this.pieces : [])
      .filter((name) => scene.getObjectByName(name).visible)
      .flatMap((name) =>
        name.startsWith("landing")
          ? [{ ...project(name, [0, 0, 0], PIECE_RADIUS), ring: true }]
          : [0, PIECE_HEIGHT].map((up) => project(name, [0, up, 0], PIECE_RADIUS)),
      );
    const boxes = [];
    for (const { node, anchor } of tags) {
      const box = clearPlace(anchor, node.offsetWidth, node.offsetHeight, discs, boxes, free);
      boxes.push(box);
      put(node, box);
      node.style.setProperty("--reach", `${box.reach}px`);
      node.style.setProperty("--way", `${Math.atan2(anchor.y - box.y, anchor.x - box.x)}rad`);
    }
    if (this.note) {
      const { node, at } = this.note;
      node.hidden = false;
      const { x, y, radius } = project(null, at, 0.55);
      const [across, up] = [node.offsetWidth / 2 + MARGIN_PIXELS, radius + node.offsetHeight / 2];
      const above = y - up - node.offsetHeight / 2 > free.top;
      const within = Math.min(Math.max(x, canvas.left + across), canvas.right - across);
      put(node, { x: within, y: above ? y - up : y + up });
    }
  }
}
