// JupyterLab keeps every comm until its kernel ends, and through a comm's handlers, its closed
// model with all its arrays. Cutting those two links lets a closed board be collected.

import { resolveModel } from "./three-view.js";

async function releaseWhenClosed(manager, id) {
  const model = await manager.get_model(id);
  const comm = model.comm?.jsServicesComm;
  if (comm) model.once("destroy", () => Object.assign(comm, { onClose: null, onMsg: null }));
}

export async function releaseModels(bridge) {
  const channel = await resolveModel(bridge, "channel");
  const watch = () =>
    Promise.allSettled(
      channel.get("owned").map((id) => releaseWhenClosed(bridge.widget_manager, id)),
    );
  channel.once("change:owned", watch);
  await watch();
}
