// Text that follows points of the scene.

import { toWindow } from "./framing.js";
import { element } from "./page.js";

const SMALLEST_PIXELS = 9;

export class Labels {
  constructor(holder) {
    this.holder = holder;
    this.shown = [];
  }

  write(labels) {
    for (const { node } of this.shown.splice(labels.length)) node.remove();
    this.shown = labels.map((label, index) => {
      const node = this.shown[index]?.node ?? element("bdi", "", this.holder);
      node.className = `dw-label ${label.kind}`;
      node.textContent = label.text;
      node.hidden = !node.style.translate;
      return { ...label, node };
    });
  }

  place(scene, camera, canvas) {
    for (const { actor, at, size, least = SMALLEST_PIXELS, node } of this.shown) {
      const object = actor ? scene.getObjectByName(actor) : scene;
      const point = object.localToWorld(scene.position.clone().fromArray(at));
      const centre = toWindow(point, camera, canvas);
      point.x += size * object.scale.x;
      const edge = toWindow(point, camera, canvas);
      const pixels = Math.hypot(edge.x - centre.x, edge.y - centre.y);
      node.style.translate = `${centre.x - canvas.left}px ${centre.y - canvas.top}px`;
      node.style.fontSize = `${Math.max(least, Math.round(pixels))}px`;
      node.hidden = false;
    }
  }
}
