// The boards that were made in this browser. docs/make-a-game.md describes an entry.

const VERSION = 1;
const OURS = `dragonwidgets ${new URL("..", import.meta.url).pathname} board `;
const PICTURE = { width: 120, height: 102 };

function read(key) {
  try {
    const { version, made, title, picture, touched } = JSON.parse(localStorage.getItem(key));
    if (version !== VERSION || !/^[\w-]+$/.test(made ?? "")) return [];
    const isPicture = typeof picture === "string" && picture.startsWith("data:image/");
    const facts = { made, title: String(title ?? ""), touched: Number(touched) || 0 };
    return [{ key, ...facts, picture: isPicture ? picture : "" }];
  } catch {
    return [];
  }
}

/** Lists the entries, the latest first. Two can come to hold the same board. */
function entries() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(OURS));
    return keys.flatMap(read).sort((a, b) => b.touched - a.touched);
  } catch {
    return [];
  }
}

export function madeBoards() {
  const isFirst = ({ made }, n, all) => all.findIndex((other) => other.made === made) === n;
  return entries().filter(isFirst);
}

export function forgetBoard(made) {
  for (const entry of entries()) if (entry.made === made) localStorage.removeItem(entry.key);
}

/** Gives the key that has this board, or else a new one. */
export const keyFor = (made) =>
  entries().find((entry) => entry.made === made)?.key ??
  OURS + crypto.getRandomValues(new Uint32Array(2)).join("-");

async function thumbnail(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), PICTURE);
  const brush = canvas.getContext("2d");
  const box = svg.viewBox.baseVal;
  const scale = Math.min(canvas.width / box.width, canvas.height / box.height);
  const [width, height] = [box.width * scale, box.height * scale];
  brush.fillStyle = "#fff";
  brush.fillRect(0, 0, canvas.width, canvas.height);
  brush.drawImage(image, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
  return canvas.toDataURL("image/jpeg", 0.8);
}

/** Keeps a board, and is false if the browser refuses. Its picture follows a moment later. */
export function keepBoard(key, made, title, svg) {
  function write(picture) {
    const entry = { version: VERSION, made, title, picture, touched: Date.now() };
    localStorage.setItem(key, JSON.stringify(entry));
  }
  try {
    write(read(key)[0]?.picture ?? "");
  } catch {
    return false;
  }
  const isStillIt = () => read(key)[0]?.made === made;
  if (svg)
    thumbnail(svg)
      .then((picture) => isStillIt() && write(picture))
      .catch(() => {}); // it is listed with the usual picture
  return true;
}
