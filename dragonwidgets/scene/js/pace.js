// Times a board's frames, and chooses what a slow machine can afford.

const SCALES = [1, 0.7, 0.5, 0.35];
// Below 25 frames a second, and so above the 30 that a phone allows when it saves power.
const SLOW_MILLISECONDS = 40;
const EASY_MILLISECONDS = 20;
const CRAWLING_MILLISECONDS = 80;
const LONGEST_PAUSE_MILLISECONDS = 1200;
const SAMPLES = 3;

const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

export class Pace {
  /** Graphics in software are known to be slow before a single frame is timed. */
  constructor(inSoftware) {
    this.level = inSoftware ? 2 : 0;
    this.sharpCost = 0;
    this.costs = [];
  }

  get slow() {
    return this.level > 0;
  }

  /** The share of the full resolution. A board at rest is always sharp. */
  scale(moving) {
    return moving && this.level ? Math.max(SCALES[this.level], 0.5 / devicePixelRatio) : 1;
  }

  /** How long to wait between idle frames, so that they leave time for the rest of the page. */
  get pause() {
    const crawling = this.sharpCost > CRAWLING_MILLISECONDS;
    return crawling ? Math.min(2 * this.sharpCost, LONGEST_PAUSE_MILLISECONDS) : 0;
  }

  /** Drawing returns at once; its cost shows in how late the browser's next frames come. */
  time(offered, scale) {
    const drawn = (this.drawn ?? 0) + 1;
    this.drawn = drawn;
    const follow = (previous, longest, left) =>
      requestAnimationFrame((next) => {
        const gap = Math.max(longest, next - previous);
        if (left && this.drawn === drawn && this.pause) follow(next, gap, left - 1);
        else if (!document.hidden && gap < 2000) this.learn(gap, scale);
      });
    follow(offered, 0, 3);
  }

  learn(cost, scale) {
    if (scale !== this.timedScale) this.costs = [];
    this.timedScale = scale;
    if (this.costs.push(cost) < SAMPLES) return;
    const typical = median(this.costs.splice(0));
    if (scale === 1) {
      this.sharpCost = typical;
      if (typical < EASY_MILLISECONDS) this.level = 0;
      else if (typical > CRAWLING_MILLISECONDS) this.level = Math.max(this.level, 2);
      else if (typical > SLOW_MILLISECONDS) this.level ||= 1;
    } else if (typical > EASY_MILLISECONDS && (typical > SLOW_MILLISECONDS || this.level < 2)) {
      this.level = Math.min(this.level + 1, SCALES.length - 1);
    }
  }
}
