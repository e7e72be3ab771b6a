// Says in words when the kernel behind a board is away or gone.

const KERNEL_AWAY = "The connection to Python is lost. Trying to reconnect…";
const KERNEL_GONE = "The Python kernel behind this board has stopped.";
const ENDINGS = ["dead", "restarting", "autorestarting", "terminating"];

export function watchKernel(channel, say, signal) {
  const kernel = channel.widget_manager.kernel;
  const served = Boolean(document.body.dataset.voila);
  let gone = false;
  const check = () => {
    gone ||= Boolean(kernel?.isDisposed) || ENDINGS.includes(kernel?.status);
    const away = kernel && kernel.connectionStatus !== "connected";
    // A page that can bring its match back cancels this event, and takes over from here.
    const lost = new Event("dragonwidgets:lost", { cancelable: true });
    if (!gone && !away) say(null);
    else if (!document.dispatchEvent(lost) || !gone) say(KERNEL_AWAY);
    else say(`${KERNEL_GONE} ${served ? "Reload the page" : "Run its cell again"} to play.`);
  };
  for (const source of [kernel?.statusChanged, kernel?.connectionStatusChanged, kernel?.disposed]) {
    source?.connect(check);
    signal.addEventListener("abort", () => source?.disconnect(check));
  }
  // A notebook saved with its widget state shows boards that never had a kernel.
  gone = !channel.comm_live;
  check();
}
