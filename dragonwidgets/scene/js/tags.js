// Finds room for tags beside what they point at. Everything is in pixels of the window.
// A disc has `x`, `y` and `radius`, and a box has `x` and `y`, of its centre, `width` and `height`.

const GAP = 2;
const STEP = 3;
const FURTHEST = 170;
const WAYS = 24;
const SHORTEST_TAIL = 4;
const LEAST_CORE = 5.5; // of a token, which no badge may hide
const LEAST_BADGE = 14;
const LARGEST_BADGE = 26;
const LARGEST_BESIDE = 21;
const BADGE_ON = 0.85; // of its cell's width
const BADGE_BESIDE = 0.55;
// What a fault costs, as so many pixels more of tail.
const UNDER_A_TAG = 300;
const ACROSS_A_TAIL = 60;
const OVER_A_PIECE = 22;
const IN_LINE = 10; // a badge straight beside its ring would seem to be on the next cell
const MOVING = 8; // so that a tag stays put while its token bobs
const NOWHERE = 2000;

const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function touchesDisc(box, { x, y, radius }) {
  const across = Math.max(0, Math.abs(x - box.x) - box.width / 2);
  const down = Math.max(0, Math.abs(y - box.y) - box.height / 2);
  return Math.hypot(across, down) < radius + GAP;
}

function touchesBox(one, other, gap = GAP) {
  return (
    Math.abs(one.x - other.x) < (one.width + other.width) / 2 + gap &&
    Math.abs(one.y - other.y) < (one.height + other.height) / 2 + gap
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

/** Joins a box to its target. `path` lists points along the part of the tail that shows. */
function withTail(box, target) {
  const half = Math.max(0, box.width - box.height) / 2;
  const root = { x: clamp(target.x, box.x - half, box.x + half), y: box.y };
  const far = apart(root, target);
  const path = [];
  for (let along = target.radius; along < far - box.height / 2; along += STEP) {
    const share = along / far;
    const [x, y] = [target.x + (root.x - target.x) * share, target.y + (root.y - target.y) * share];
    path.push({ x, y, radius: 0 });
  }
  return { ...box, root, path, length: far - box.height / 2 - target.radius };
}

/** Adds up what a tail crosses, and the tails that its tag would cover. */
function faults(place, discs, placed) {
  const meets = (test) => place.path.some(test);
  let cost = OVER_A_PIECE * discs.some((disc) => meets((at) => apart(at, disc) < disc.radius));
  for (const other of placed) {
    const hidden = meets((at) => touchesDisc(other, at));
    const hides = other.path.some((at) => touchesDisc(place, at));
    cost += UNDER_A_TAG * (hidden + hides);
    cost += ACROSS_A_TAIL * meets((at) => other.path.some((on) => apart(at, on) < STEP + GAP));
  }
  return cost;
}

/** Finds the place with the shortest clear tail that touches no disc and no tag. */
function bestPlace({ target, width, height, badge, offset }, discs, placed, bounds) {
  const others = discs.filter((disc) => apart(disc, target) > target.radius);
  const above = { x: target.x, y: target.y - target.radius - height / 2, width, height };
  let best = { ...withTail(above, target), cost: NOWHERE };
  const consider = (across, down, extra) => {
    const box = { x: target.x + across, y: target.y + down, width, height };
    if (!isWithin(box, bounds) || discs.some((disc) => touchesDisc(box, disc))) return;
    if (placed.some((other) => touchesBox(box, other))) return;
    const place = withTail(box, target);
    if (place.length < (badge ? -height / 3 : SHORTEST_TAIL)) return;
    const cost = place.length + extra + faults(place, others, placed);
    if (cost < best.cost) best = { ...place, cost };
  };
  if (offset) consider(...offset, -MOVING);
  const reach = width / 2 + target.radius;
  for (let far = STEP; far <= FURTHEST && far - reach < best.cost; far += STEP) {
    for (let way = 0; way < WAYS; way++) {
      // Above first, and then to either side by turns.
      const angle = (Math.ceil(way / 2) * (way % 2 ? 1 : -1) * 2 * Math.PI) / WAYS;
      const extra = badge ? IN_LINE * Math.abs(Math.cos(2 * angle)) : far / 20;
      consider(far * Math.sin(angle), -far * Math.cos(angle), extra);
    }
  }
  return best;
}

/** Places each badge on its cell. Where that is taken, it goes at the edge of a ring there. */
function placeBadges(badges, tokens, bounds) {
  const cores = tokens.map((disc) => ({ ...disc, radius: Math.max(LEAST_CORE, disc.radius / 2) }));
  const places = new Map();
  for (const badge of badges) {
    const { x, y, radius } = badge.target;
    const width = clamp(BADGE_ON * 2 * radius, LEAST_BADGE, LARGEST_BADGE);
    const box = { x, y, width, height: width, path: [] };
    const taken =
      cores.some((core) => touchesDisc(box, { ...core, radius: core.radius - GAP })) ||
      [...places.values()].some((other) => touchesBox(box, other, -GAP));
    if (!taken) places.set(badge, box);
  }
  for (const badge of badges.filter((each) => !places.has(each))) {
    const ring = { ...badge.target, radius: Math.max(badge.target.radius, LEAST_BADGE / 2) };
    const width = clamp(BADGE_BESIDE * 2 * ring.radius, LEAST_BADGE, LARGEST_BESIDE);
    const beside = { ...badge, target: ring, width, height: width };
    places.set(badge, { ...bestPlace(beside, cores, [...places.values()], bounds), ring });
  }
  return places;
}

/**
 * Gives each tag its box, with the `root` of its tail and any `ring` round its cell. Badges, which
 * mark cells, go first. The others have a `width` and a `height`, and keep clear of them and of
 * the `tokens`. Each has a disc as its `target`, and may have the `offset` from it that it had.
 */
export function placeTags(tags, tokens, bounds) {
  const marking = tags.filter(({ badge }) => badge);
  const badges = placeBadges(marking, tokens, bounds);
  const discs = [...tokens, ...[...badges.values()].flatMap(({ ring }) => ring ?? [])];
  const pills = tags.filter(({ badge }) => !badge);
  let best = { places: badges, cost: Infinity };
  // One tag can shut another in, so each has a turn at choosing first.
  for (const first of pills.keys()) {
    const tried = { places: new Map(badges), cost: 0 };
    for (const tag of [...pills.slice(first), ...pills.slice(0, first)]) {
      const place = bestPlace(tag, discs, [...tried.places.values()], bounds);
      tried.places.set(tag, place);
      tried.cost += place.cost;
    }
    if (tried.cost < best.cost) best = tried;
    if (best.cost < OVER_A_PIECE * pills.length) break;
  }
  return tags.map((tag) => best.places.get(tag));
}
