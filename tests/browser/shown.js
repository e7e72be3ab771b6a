// What a page really shows of its board: the words, the button, and the live three.js objects.
(names) => {
  const board = document.querySelector(".dw-board");
  const screen = board?.querySelector(".dw-canvas[data-shown]")?.screen;
  if (!screen || screen.stale || board.querySelector(".dw-notice:not(:empty)")) return null;
  const text = (selector) => board.querySelector(selector)?.textContent ?? null;
  const place = (object) => (object?.visible ? [object.position.x, object.position.z] : null);
  const { scene } = screen.stage;
  const heat = scene.getObjectByName("heatmap")?.geometry.attributes.color.array;
  return {
    status: text(".dw-status"),
    players: text(".dw-players, .dw-legend"),
    turns: text(".dw-position"),
    can_roll: !board.querySelector(".dw-roll").disabled,
    has_odds: /^Chance to win/.test(text(".dw-caption")),
    places: names.map((name) => place(scene.getObjectByName(name))),
    surfaces: ["ludo-wheel", "snakes-and-ladders"].map((name) => {
      const group = scene.getObjectByName(name);
      return Boolean(group?.visible && group.children.length);
    }),
    heat: heat ? heat.reduce((sum, value, index) => sum + value * (index % 97), 0) : null,
  };
};
