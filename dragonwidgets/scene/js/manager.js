// Everything that leans on JupyterLab's widget manager is in this file. Other hosts have only some
// of its parts, or none, and a board plays without them.

const OUTPUTS = ["display_data", "stream", "error"];
const greetings = new WeakMap();
const watchedKernels = new WeakSet();

/** JupyterLab's connection to the kernel, or null where the host has another kind. */
export function kernelOf(model) {
  const { kernel } = model.widget_manager;
  return kernel?.connectionStatus && kernel.anyMessage?.connect ? kernel : null;
}

/** Listens to one of Lumino's signals, if the host has it, until `signal` aborts. */
export function listen(source, slot, signal) {
  source?.connect?.(slot);
  signal.addEventListener("abort", () => source?.disconnect?.(slot));
}

/** Calls `then` each time that the manager has fetched all states, and now unless it is fetching. */
export function whenRestored(manager, then, signal) {
  listen(manager.restored, then, signal);
  // Not `restoredStatus` alone: VS Code's manager never restores, so that stays false.
  if (manager.restoredStatus || !manager._kernelRestoreInProgress) then();
}

/** The page goes on listening to its latest greeting, for the reason in hosts/notebook/greeting.py. */
export function greet(channel, content) {
  const manager = channel.widget_manager;
  const comm = channel.comm.jsServicesComm;
  if (!comm || !kernelOf(channel)) {
    channel.send(content, {});
    return;
  }
  const disposeOnDone = false;
  const greeting = comm.send({ method: "custom", content }, {}, [], disposeOnDone);
  if (!greeting?.done) return;
  // What no Output captures goes where that of any widget's callback goes.
  const output = manager.callbacks?.().iopub?.output;
  greeting.onIOPub = (answer) => OUTPUTS.includes(answer.header.msg_type) && output?.(answer);
  const earlier = greetings.get(manager);
  greetings.set(manager, greeting);
  greeting.done.then(
    () => earlier?.dispose(),
    () => {},
  );
}

/**
 * JupyterLab keeps every comm until its kernel ends, and through a comm's handlers, its closed
 * model with all its arrays. Cutting those two links lets a closed board be collected.
 */
export function releaseClosedModels(model) {
  const kernel = kernelOf(model);
  if (!kernel || watchedKernels.has(kernel)) return;
  watchedKernels.add(kernel);
  const closing = new WeakMap();
  // The first signal comes before a message is handled, and the second after.
  kernel.anyMessage.connect((_, { msg }) => {
    if (msg.header.msg_type !== "comm_close") return;
    closing.set(msg, kernel._comms?.get?.(msg.content.comm_id));
  });
  kernel.iopubMessage?.connect((_, msg) => {
    const comm = closing.get(msg);
    if (comm) Object.assign(comm, { onClose: null, onMsg: null });
  });
}
