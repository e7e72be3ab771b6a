// Text that follows points of the scene.

import { toWindow } from "./framing.js";
import { element } from "./page.js";
import { placeTags } from "./tags.js";

const SMALLEST_PIXELS = 9;
const LARGEST_TAG_PIXELS = 17;
const PIECE_RADIUS = 0.45;
const PIECE_HEIGHT = 0.45; // of its middle
const TAG_SLACK_PIXELS = 3;
const NOTE_MILLISECONDS = 6000;
const MARGIN_PIXELS = 6;
const BADGE_EMS = 1.4; // as wide as its stylesheet makes it
const TAIL_PIXELS = 5; // half its width, at the root
const RING_PIXELS = 3.5;
const SVG = "http://www.w3.org/2000/svg";

/** Outlines a tag's tail, which ends on its token, or at the ring round its cell. */
function tailPath({ root, ring, length }, { x, y, radius }) {
  if (!root) return "";
  const circle = (r, way) => `M${x - r} ${y}a${r} ${r} 0 1 ${way} 0 ${way ? 0.01 : -0.01}Z`;
  const band = ring
    ? circle(ring.radius + 1.5, 1) + circle(ring.radius + 1.5 - RING_PIXELS, 0)
    : "";
  if (ring && length <= 0) return band;
  const angle = Math.atan2(root.y - y, root.x - x);
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const reach = ring ? ring.radius : radius * 0.6;
  const corner = (side) =>
    `${root.x + side * TAIL_PIXELS * down} ${root.y - side * TAIL_PIXELS * across}`;
  const tip = (side) => `${x + reach * across + side * down} ${y + reach * down - side * across}`;
  return `${band}M${tip(-1)}L${tip(1)}L${corner(1)}L${corner(-1)}Z`;
}

export class Labels {
  constructor(holder) {
    this.holder = holder;
    this.shown = [];
    // One layer under all the tags, so that no tail can run through another's words.
    this.tails = holder.appendChild(document.createElementNS(SVG, "svg"));
    this.tails.classList.add("dw-tails");
    this.tails.ariaHidden = "true";
  }

  /** Tags keep clear of the tokens among these actors. */
  write(labels, actors) {
    this.tokens = actors.filter((name) => name.startsWith("token-"));
    this.tails.replaceChildren();
    for (const { node } of this.shown.splice(labels.length)) node.remove();
    this.shown = labels.map((label, index) => {
      const node = this.shown[index]?.node ?? element("bdi", "", this.holder);
      node.className = `dw-label ${label.kind}`;
      node.textContent = label.text;
      node.dataset.key = label.key ?? "";
      node.hidden = !node.style.translate;
      if (label.token === undefined) return { ...label, node };
      const tail = this.tails.appendChild(document.createElementNS(SVG, "path"));
      tail.dataset.kind = label.kind;
      return { ...label, node, tail, badge: node.matches(".dw-landing") };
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
    for (const label of this.shown) {
      const { actor, at, size, least = SMALLEST_PIXELS, token, node } = label;
      const anchor = project(actor, at, size);
      const most = token === undefined ? Infinity : LARGEST_TAG_PIXELS;
      node.hidden = false;
      if (!label.badge)
        node.style.fontSize = `${Math.min(most, Math.max(least, Math.round(anchor.radius)))}px`;
      if (token === undefined) put(node, anchor);
      else tags.push(label);
      label.target = token === undefined || label.badge ? anchor : project(actor, at, PIECE_RADIUS);
    }
    for (const tag of tags)
      Object.assign(tag, { width: tag.node.offsetWidth, height: tag.node.offsetHeight });
    const tokens = (tags.length ? this.tokens : [])
      .filter((name) => scene.getObjectByName(name).visible)
      .flatMap((name) => [0, PIECE_HEIGHT].map((up) => project(name, [0, up, 0], PIECE_RADIUS)));
    placeTags(tags, tokens, free).forEach((place, index) => {
      const { node, tail, target, badge } = tags[index];
      tags[index].offset = [place.x - target.x, place.y - target.y];
      put(node, place);
      if (badge) node.style.fontSize = `${place.width / BADGE_EMS}px`;
      tail.setAttribute("d", tailPath(place, target));
      tail.setAttribute("transform", `translate(${-canvas.left} ${-canvas.top})`);
    });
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
