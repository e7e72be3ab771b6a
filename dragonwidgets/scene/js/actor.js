// One named object of the scene, on its way to the pose that the kernel gave it.

const GLIDE_SECONDS = 0.22;
const TOSS_TURNS = 2;
const WHIRL_SPEED = 17;
const ORIGIN = [0, 0, 0];
const SLANTED = [1, 0.5, 0.7];
const UPRIGHT = [0, 0, 0, 1];

const lerp = (from, to, share) => from + (to - from) * share;
const smooth = (share) => share * share * (3 - 2 * share);
const samePoint = (a, b) => a.every((value, axis) => value === b[axis]);
const shareOf = (span, now) =>
  span && span.seconds > 0 ? Math.min(1, Math.max(0, (now - span.start) / span.seconds)) : 1;

export class Actor {
  constructor(object, phase) {
    this.object = object;
    this.phase = phase;
    this.legs = [];
    this.angle = 0;
    this.pose = null;
  }

  /** Takes a new pose. With `cut` it is there at once. */
  direct(pose, now, cut) {
    const previous = this.pose;
    this.pose = { at: ORIGIN, size: 1, visible: true, facing: UPRIGHT, ...pose };
    if (cut || !previous?.visible || !this.pose.visible) {
      this.settle();
      return;
    }
    // A journey that is under way is finished first, so that no cell is skipped.
    this.legs = this.legs.filter((leg) => shareOf(leg, now) < 1);
    const last = this.legs.at(-1);
    let start = Math.max(now + (pose.wait ?? 0), last ? last.start + last.seconds : now);
    let from = previous.at;
    const glide = { to: this.pose.at, seconds: GLIDE_SECONDS, hop: 0 };
    for (const leg of pose.legs ?? (samePoint(from, glide.to) ? [] : [glide])) {
      this.legs.push({ ...leg, from, start });
      from = leg.to;
      start += leg.seconds;
    }
    if (previous.size !== this.pose.size) {
      const begin = Math.max(now + (pose.legs ? 0 : (pose.wait ?? 0)), start - GLIDE_SECONDS);
      this.growth = { from: previous.size, start: begin, seconds: GLIDE_SECONDS };
    }
    if (pose.toss) this.toss = { from: previous.facing, start: now, seconds: pose.toss };
    if (pose.whirl) this.whirl = { start: now, seconds: pose.whirl };
  }

  settle() {
    this.legs = [];
    this.growth = this.toss = this.whirl = null;
  }

  /** Whether it has somewhere to get to, as opposed to idling. */
  busy(now) {
    const spans = [this.legs.at(-1), this.growth, this.toss, this.whirl];
    return spans.some((span) => shareOf(span, now) < 1);
  }

  get idles() {
    const { visible, spin, bob, sway } = this.pose;
    return visible && Boolean(spin || bob || sway);
  }

  /** Puts the object where it is at `now`. `clock` is the time that idling has run for. */
  apply(now, clock, elapsed) {
    const { object, pose } = this;
    object.visible = pose.visible;
    this.place(now);
    const wave = clock * 2.2 + this.phase;
    object.position.y += ((pose.bob ?? 0) * (1 + Math.sin(wave))) / 2;
    const grown = smooth(shareOf(this.growth, now));
    object.scale.setScalar(lerp(this.growth?.from ?? pose.size, pose.size, grown));

    const whirling = WHIRL_SPEED * (1 - shareOf(this.whirl, now));
    this.angle += ((pose.spin ?? 0) + whirling) * elapsed;
    const sway = pose.sway ?? 0;
    object.rotation.set(sway * Math.sin(wave * 0.31), this.angle, sway * Math.sin(wave * 0.23));
    object.quaternion.multiply(this.facing(now));
  }

  place(now) {
    const leg = this.legs.find((each) => shareOf(each, now) < 1);
    if (!leg) {
      this.object.position.fromArray(this.pose.at);
      return;
    }
    const share = shareOf(leg, now);
    const along = leg.hop ? smooth(share) : share;
    this.object.position.fromArray(leg.from.map((value, axis) => lerp(value, leg.to[axis], along)));
    this.object.position.y += leg.hop * 4 * share * (1 - share);
  }

  facing(now) {
    const rest = this.object.quaternion.clone().fromArray(this.pose.facing);
    const left = (1 - shareOf(this.toss, now)) ** 2;
    if (left === 0) return rest;
    const axis = this.object.position
      .clone()
      .fromArray(this.pose.axis ?? SLANTED)
      .normalize();
    const tumble = rest.clone().setFromAxisAngle(axis, left * TOSS_TURNS * 2 * Math.PI);
    return tumble.multiply(rest.slerp(rest.clone().fromArray(this.toss.from), left));
  }
}
