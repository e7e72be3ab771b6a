// Aims the camera so that the board fills the part of the canvas that the HUD leaves free.
// Whatever a user does to the scene's camera is applied on top of that.

const NARROW_CANVAS = 0.8;
const UPRIGHT_WINDOW = 1.3;
const OUR_CAMERA = "board-camera";
const USUAL_FOV = 50;
const TINY = 1e-6;

// One for each camera, since a renderer keeps lists for every camera that it has met.
const lenses = new WeakMap();

/** `bearing` walks it round the table, in radians. */
function placeCamera(lens, distance, degrees, bearing = 0) {
  const angle = (degrees * Math.PI) / 180;
  lens.position.setFromSphericalCoords(distance, angle, bearing);
  lens.rotation.set(angle - Math.PI / 2, bearing, 0, "YXZ");
  lens.updateMatrixWorld(true);
}

/** Zooms and shifts a square lens by its view offset, without moving the eye. */
function fit(lens, bounds, turn, canvas, free) {
  Object.assign(lens, { aspect: 1, zoom: 1, fov: USUAL_FOV });
  lens.clearViewOffset();
  const up = lens.position.clone().set(0, 1, 0);
  const seen = bounds.map((point) =>
    up.clone().fromArray(point).applyAxisAngle(up, turn).project(lens),
  );
  const xs = seen.map(({ x }) => (x + 1) / 2);
  const ys = seen.map(({ y }) => (1 - y) / 2);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const zoom = Math.min(free.width / (right - left), free.height / (bottom - top));
  lens.setViewOffset(
    zoom,
    zoom,
    (zoom * (left + right)) / 2 - (free.left - canvas.left + free.width / 2),
    (zoom * (top + bottom)) / 2 - (free.top - canvas.top + free.height / 2),
    canvas.width,
    canvas.height,
  );
}

function lookAtTheMiddle(lens) {
  const above = Math.hypot(lens.position.x, lens.position.z) < TINY;
  if (above) lens.up.set(0, 0, -1);
  lens.lookAt(0, 0, 0);
}

/**
 * The camera to draw with. The scene's own is never changed, since it is the user's.
 * `canvas` and `free` are DOM rectangles; `turn` is how far the board was dragged round.
 * Its `upright` is true if it has turned a long board to stand on end.
 */
export function frameBoard({ camera, steered }, setup, bounds, turn, canvas, free) {
  const { distance, tilt, upright } = setup;
  if (!lenses.has(camera)) lenses.set(camera, new camera.constructor());
  const lens = lenses.get(camera).copy(camera, false);
  const aspect = canvas.width / canvas.height;
  if (camera.name === OUR_CAMERA) {
    placeCamera(lens, distance, tilt[0]);
    const turned = steered || Math.abs(lens.quaternion.dot(camera.quaternion)) < 1 - TINY;
    const taken = turned || lens.position.distanceTo(camera.position) > distance * TINY;
    if (!taken && aspect < NARROW_CANVAS) placeCamera(lens, distance, tilt[1]);
    lens.upright = Boolean(!taken && upright && free.width < free.height * UPRIGHT_WINDOW);
    if (lens.upright) placeCamera(lens, distance, tilt[1], -Math.PI / 2);
    fit(lens, bounds, turn, canvas, free);
    Object.assign(lens, { zoom: camera.zoom, fov: camera.fov });
    // A far near plane keeps layers apart that lie close, even with a coarse depth buffer.
    if (!taken) lens.near = distance / 4;
    else lens.position.copy(camera.position);
    if (turned) lens.quaternion.copy(camera.quaternion);
    else if (taken) lookAtTheMiddle(lens);
  } else {
    lens.aspect = aspect;
  }
  lens.updateProjectionMatrix();
  lens.updateMatrixWorld(true);
  return lens;
}

/** Where a point of the scene shows in the window. */
export function toWindow(point, camera, canvas) {
  const { x, y } = point.clone().project(camera);
  return {
    x: canvas.left + ((x + 1) / 2) * canvas.width,
    y: canvas.top + ((1 - y) / 2) * canvas.height,
  };
}
