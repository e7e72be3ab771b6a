// Everything that leans on the internals of pythreejs 2.4.2 is in this file.

import { improveShading } from "./shading.js";

export function resolveModel(model, trait) {
  return model.widget_manager.get_model(model.get(trait).replace("IPY_MODEL_", ""));
}

export function hasWebGL() {
  // Shared by all boards of the page, since each probe costs a context.
  const known = Symbol.for("dragonwidgets.webgl");
  if (!window[known]) {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    window[known] = Boolean(context);
  }
  return window[known];
}

/** The live three.js objects. All views of a board share them. */
export async function loadScene(model) {
  await model.initPromise;
  await model.get("camera").initPromise;
  const scene = model.get("scene").obj;
  scene.traverse((object) => object.material?.lights && improveShading(object.material));
  return { model, scene, camera: model.get("camera").obj };
}

/** One canvas. It draws only when told to, and asks through `onStale` when pythreejs would. */
export async function openView({ model }, holder, onStale) {
  const view = await model.widget_manager.create_view(model);
  view.debug = view.log = () => {};
  view.tick = onStale;
  view.tock = () => {
    view._ticking = false;
    onStale();
  };
  holder.prepend(view.el);

  return {
    /** False if there is no context to draw with. */
    draw(width, height) {
      // The page's pool has eight contexts, and freezes the oldest view to lend out its one.
      view.unfreeze();
      const { renderer } = view;
      const canvas = renderer.domElement;
      if (canvas.width !== width || canvas.height !== height) {
        const ratio = renderer.getPixelRatio();
        renderer.setSize((width + 0.01) / ratio, (height + 0.01) / ratio, false);
      }
      view.renderScene();
      return !view.isFrozen;
    },
    close: () => view.remove(),
  };
}
