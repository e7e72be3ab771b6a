// Aims the camera so that the board fills the part of the canvas that the HUD leaves free.

const NARROW_CANVAS = 0.8;

function placeCamera(camera, { distance, tilt }, aspect) {
  const angle = (tilt[aspect < NARROW_CANVAS ? 1 : 0] * Math.PI) / 180;
  camera.position.set(0, distance * Math.cos(angle), distance * Math.sin(angle));
  camera.rotation.set(angle - Math.PI / 2, 0, 0);
  camera.updateMatrixWorld(true);
  camera.clearViewOffset();
}

/** `canvas` and `free` are DOM rectangles; `turn` is how far the board was dragged round. */
export function frameBoard(camera, setup, bounds, turn, canvas, free) {
  placeCamera(camera, setup, canvas.width / canvas.height);
  // The lens is square here. The view offset below zooms and shifts it, without moving the eye.
  camera.aspect = 1;
  camera.updateProjectionMatrix();
  const up = camera.position.clone().set(0, 1, 0);
  const seen = bounds.map((point) =>
    up.clone().fromArray(point).applyAxisAngle(up, turn).project(camera),
  );
  const xs = seen.map(({ x }) => (x + 1) / 2);
  const ys = seen.map(({ y }) => (1 - y) / 2);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const zoom = Math.min(free.width / (right - left), free.height / (bottom - top));
  camera.setViewOffset(
    zoom,
    zoom,
    (zoom * (left + right)) / 2 - (free.left - canvas.left + free.width / 2),
    (zoom * (top + bottom)) / 2 - (free.top - canvas.top + free.height / 2),
    canvas.width,
    canvas.height,
  );
}

/** Where a point of the scene shows in the window. */
export function toWindow(point, camera, canvas) {
  const { x, y } = point.clone().project(camera);
  return {
    x: canvas.left + ((x + 1) / 2) * canvas.width,
    y: canvas.top + ((1 - y) / 2) * canvas.height,
  };
}
