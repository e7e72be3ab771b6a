// Taps that pick a token, and drags that turn the board.

const TAP_SLACK_PIXELS = 10;
const FINGER_RADIUS_PIXELS = 30;
const TOKEN_REACH = 0.9;
const RADIANS_PER_WIDTH = 2.2;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The token of the nearest of these discs that a tap is on, or that a finger would touch. */
export function nearestToken(discs, tap) {
  const reached = discs.filter(
    (disc) => distance(disc, tap) <= Math.max(FINGER_RADIUS_PIXELS, disc.radius),
  );
  return reached.sort((one, other) => distance(one, tap) - distance(other, tap))[0]?.token;
}

/** The movable token nearest to a tap, if the tap is on it or near it. */
function tokenNear(screen, tap) {
  const tagged = screen.labels.tokenUnder(tap);
  if (screen.frame.picks.some(({ token }) => token === tagged)) return tagged;
  const discs = screen.frame.picks.map(({ token, actor }) => {
    const centre = screen.locate(actor);
    return {
      ...centre,
      token,
      radius: distance(centre, screen.locate(actor, [TOKEN_REACH, 0, 0])),
    };
  });
  return nearestToken(discs, tap);
}

/** The square with something to say that a tap is on, if any. */
function noteUnder(screen, tap) {
  const notes = screen.setup.notes ?? [];
  const places = screen.locateAll(notes.flatMap(({ at }) => [at, [at[0] + 0.5, at[1], at[2]]]));
  return notes.find((_, index) => {
    const [centre, edge] = places.slice(2 * index);
    const away = Math.max(Math.abs(tap.x - centre.x), Math.abs(tap.y - centre.y));
    return away <= distance(centre, edge);
  });
}

export function listenToPointer(holder, screen, send, signal) {
  const on = (type, listener) => holder.addEventListener(type, listener, { signal });
  const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
  let press = null;
  holder.classList.toggle("dw-draggable", Boolean(screen.setup.drag));

  on("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    press = { id: event.pointerId, origin: pointOf(event), x: event.clientX, dragged: false };
    // That would take the events away from the canvas, where controls listen.
    if (!screen.stage.hasControls) holder.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    if (event.pointerId !== press?.id) return;
    press.dragged ||= distance(press.origin, pointOf(event)) > TAP_SLACK_PIXELS;
    if (press.dragged && screen.setup.drag && !screen.stage.steered) {
      screen.turnBy(((event.clientX - press.x) / holder.clientWidth) * RADIANS_PER_WIDTH);
      press.x = event.clientX;
    }
  });
  on("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    const { dragged } = press;
    press = null;
    if (dragged) return;
    const token = tokenNear(screen, pointOf(event));
    const note = token === undefined ? noteUnder(screen, pointOf(event)) : undefined;
    screen.labels.tell(note);
    if (token !== undefined) send("pick", { token });
    else if (note) screen.redraw();
    // Without a HUD, the whole board is the button that rolls.
    else if (!screen.frame.picks.length && holder.closest(".dw-bare")) send("advance");
  });
  // The browser cancels a touch when it turns into a scroll.
  on("pointercancel", () => {
    press = null;
  });
}
