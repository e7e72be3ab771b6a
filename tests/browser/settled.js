// Whether a board has drawn its latest frame. With a `question`, that is the kernel's latest:
// words come before their frame, and an answer from the kernel comes after both.
([index, question]) => {
  const board = document.querySelectorAll(".dw-board")[index];
  const holder = board?.querySelector(".dw-canvas");
  holder?.scrollIntoView({ block: "nearest" });
  const screen = holder?.screen;
  if (!screen?.frame) return false;
  const { channel } = screen.flat;
  const { kernel } = channel.widget_manager;
  const canAsk = question && channel.comm_live && kernel?.connectionStatus === "connected";
  if (canAsk && holder.answered !== question) {
    // An answer is lost if the line drops, so the question is put again.
    if (holder.asked !== question || performance.now() > holder.askedAt + 2000) {
      Object.assign(holder, { asked: question, askedAt: performance.now() });
      const note = () => Object.assign(holder, holder.asked === question && { answered: question });
      kernel.requestKernelInfo().then(note, () => {});
    }
    return false;
  }
  return screen.onScreen && !screen.stale && holder.dataset.shown === String(screen.frame.serial);
};
