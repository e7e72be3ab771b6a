// Stands in for a scene that cannot draw: a flat picture of the position, and a button a choice.

import { element } from "./page.js";
import { nearestToken } from "./pointer.js";

export class Flat {
  constructor({ parent, channel, words, send, signal }) {
    Object.assign(this, { parent, channel, words, send });
    const update = () => this.update();
    channel.on("change:flat", update);
    signal.addEventListener("abort", () => {
      channel.off("change:flat", update);
      this.node?.remove();
    });
  }

  get visible() {
    const box = this.node?.getBoundingClientRect();
    return Boolean(box?.height) && box.bottom > 0 && box.top < innerHeight && !document.hidden;
  }

  /** Takes the scene's place for a reason that `words` names, or with null gives it back. */
  standIn(reason) {
    if (!reason) {
      this.node?.remove();
      this.node = null;
      return;
    }
    if (!this.node) this.open();
    const lacking = !this.channel.comm_live && !this.channel.get("flat")?.svg;
    const words = this.words[lacking ? "noKernel" : reason];
    if (this.why.textContent !== words) this.why.textContent = words;
  }

  /** Takes the place of a scene that has thrown, whose error goes to the console once. */
  standInAfter(error) {
    if (!this.node) console.error(error);
    this.standIn("fault");
  }

  open() {
    this.node = element("div", "dw-flat", this.parent);
    // As an image, nothing in a title or a name can become part of the page.
    this.picture = element("img", "dw-flat-picture", this.node);
    this.picture.draggable = false;
    this.picture.addEventListener("click", (event) => this.onTap(event));
    this.buttons = element("div", "dw-flat-choices", this.node);
    this.why = element("p", "dw-flat-why", this.node);
    this.why.setAttribute("role", "note");
    this.update();
    this.send("go-flat");
  }

  update() {
    if (!this.node) return;
    const flat = this.channel.get("flat");
    this.picture.hidden = !flat?.svg;
    if (!flat?.svg) return;
    this.picture.src = `data:image/svg+xml,${encodeURIComponent(flat.svg)}`;
    this.picture.alt = flat.caption;
    // A button that has the focus would take it out of the board.
    if (this.buttons.contains(document.activeElement)) {
      this.node.closest(".dw-board").focus({ preventScroll: true });
    }
    this.buttons.style.setProperty("--seat", flat.colour);
    if (flat.several || flat.choices.length) this.buttons.classList.add("dw-kept");
    this.buttons.replaceChildren(...flat.choices.map((choice) => this.buttonFor(choice)));
  }

  buttonFor({ token, text, advice, kind, spoken }) {
    const button = element("button", `dw-choice dw-${kind}`);
    element("b", "", button).textContent = token + 1;
    const words = element("span", "", button);
    words.textContent = text;
    if (advice) element("small", "", words).textContent = advice;
    button.setAttribute("aria-label", spoken);
    button.disabled = !this.channel.get("frame").picks.some((pick) => pick.token === token);
    button.addEventListener("click", () => this.send("pick", { token }));
    return button;
  }

  /** Where the tokens that may be chosen, and their landings, show in the window. */
  targets() {
    const { aspect, targets } = this.channel.get("flat");
    const box = this.picture.getBoundingClientRect();
    const width = Math.min(box.width, box.height * aspect);
    return targets.map(({ token, at: [across, down], radius }) => ({
      token,
      x: box.left + box.width / 2 + across * width,
      y: box.top + box.height / 2 + down * width,
      radius: radius * width,
    }));
  }

  onTap({ clientX: x, clientY: y }) {
    const targets = this.targets();
    const token = nearestToken(targets, { x, y });
    if (token !== undefined) this.send("pick", { token });
    // Without a HUD, the whole board is the button that rolls.
    else if (!targets.length && this.node.closest(".dw-bare")) this.send("advance");
  }
}
