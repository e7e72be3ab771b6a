// Finds room for a tag beside what it points at. Everything is in pixels of the window.

const GAP = 2;
const STEP = 4;
const FURTHEST = 160;
const WAYS = 16;
const ON_THE_SPOT = 2;

function touchesDisc(box, { x, y, radius }) {
  const across = Math.max(0, Math.abs(x - box.x) - box.width / 2);
  const down = Math.max(0, Math.abs(y - box.y) - box.height / 2);
  return Math.hypot(across, down) < radius + GAP;
}

function touchesBox(one, other) {
  return (
    Math.abs(one.x - other.x) < (one.width + other.width) / 2 + GAP &&
    Math.abs(one.y - other.y) < (one.height + other.height) / 2 + GAP
  );
}

function isWithin({ x, y, width, height }, { left, right, top, bottom }) {
  return (
    x - width / 2 >= left &&
    x + width / 2 <= right &&
    y - height / 2 >= top &&
    y + height / 2 <= bottom
  );
}

/**
 * The nearest box that touches none of the discs and boxes, by its centre. It may lie on a ring
 * that it points at. `reach` is the length of the line from there to the edge of its piece.
 */
export function clearPlace(anchor, width, height, discs, boxes, bounds) {
  const away = ({ x, y }) => Math.hypot(x - anchor.x, y - anchor.y);
  const inTheWay = discs.filter((disc) => !(disc.ring && away(disc) < ON_THE_SPOT));
  const own = Math.max(0, ...inTheWay.filter((d) => away(d) < d.radius / 2).map((d) => d.radius));
  for (let far = 0; far <= FURTHEST; far += STEP) {
    for (let way = 0; way < (far ? WAYS : 1); way++) {
      // Above first, and then to either side by turns.
      const angle = (Math.ceil(way / 2) * (way % 2 ? 1 : -1) * 2 * Math.PI) / WAYS;
      const [x, y] = [anchor.x + far * Math.sin(angle), anchor.y - far * Math.cos(angle)];
      const box = { x, y, width, height, reach: Math.max(0, far - own * 0.7) };
      const clear =
        !inTheWay.some((disc) => touchesDisc(box, disc)) &&
        !boxes.some((other) => touchesBox(box, other));
      if (clear && isWithin(box, bounds)) return box;
    }
  }
  return { x: anchor.x, y: anchor.y - own - height / 2, width, height, reach: 0 };
}
