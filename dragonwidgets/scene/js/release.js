// JupyterLab keeps every comm until its kernel ends, and through a comm's handlers, its closed
// model with all its arrays. Cutting those two links lets a closed board be collected.

const watchedKernels = new WeakSet();

export function releaseClosedModels(kernel) {
  if (!kernel || watchedKernels.has(kernel)) return;
  watchedKernels.add(kernel);
  const closing = new WeakMap();
  // The first signal comes before a message is handled, and the second after.
  kernel.anyMessage.connect((_, { msg }) => {
    if (msg.header.msg_type !== "comm_close") return;
    closing.set(msg, kernel._comms?.get(msg.content.comm_id));
  });
  kernel.iopubMessage.connect((_, msg) => {
    const comm = closing.get(msg);
    if (comm) Object.assign(comm, { onClose: null, onMsg: null });
  });
}
