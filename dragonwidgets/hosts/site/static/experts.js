// What the expert has learnt: at export, or in this browser. Without it, it only has to study.

const NAME = `dragonwidgets ${new URL("..", import.meta.url)} experts`;
const MOST_KEPT = 8;

export async function findTables({ assets, experts }, rules) {
  try {
    const shipped = experts.includes(rules) && (await fetch(`${assets}experts/${rules}.bin`));
    const response = shipped || (await caches.match(rules, { cacheName: NAME }));
    return response?.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  } catch {}
}

export async function keepTables(rules, data) {
  try {
    const cache = await caches.open(NAME);
    await cache.put(rules, new Response(data));
    for (const old of (await cache.keys()).slice(0, -MOST_KEPT)) await cache.delete(old);
  } catch {}
}
