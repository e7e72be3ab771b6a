// Everything that leans on the internals of pythreejs 2.4.2 is in this file.

import { improveShading } from "./shading.js";

export function resolveModel(model, trait) {
  return model.widget_manager.get_model(model.get(trait).replace("IPY_MODEL_", ""));
}

let knownGraphics = null;

/** "hardware", "software", or null without WebGL. Each probe costs a context. */
export function graphics() {
  if (knownGraphics) return knownGraphics;
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
  if (!context) return null;
  let name = context.getParameter(context.RENDERER);
  if (name === "WebKit WebGL") {
    const details = context.getExtension("WEBGL_debug_renderer_info");
    name = details ? context.getParameter(details.UNMASKED_RENDERER_WEBGL) : name;
  }
  knownGraphics = /swiftshader|llvmpipe|software|basic render/i.test(name)
    ? "software"
    : "hardware";
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return knownGraphics;
}

/** The live three.js objects. All views of a board share them. */
export async function loadScene(model) {
  await model.initPromise;
  await model.get("camera").initPromise;
  const scene = model.get("scene").obj;
  scene.traverse((object) => object.material?.lights && improveShading(object.material));
  const sun = scene.children.find((object) => object.isDirectionalLight);
  model.once("destroy", () => release(scene, sun));
  return { model, scene, sun, camera: model.get("camera").obj };
}

/**
 * Of things that look alike, such as token-2-0 to token-2-7, a scene needs only number 0.
 * pythreejs drops the copies whenever their parent is sent other children, and this puts one back.
 */
export function findOrCopy(scene, name) {
  const found = scene.getObjectByName(name);
  if (found) return found;
  const first = scene.getObjectByName(name.replace(/\d+$/, "0"));
  first.copies ??= {};
  first.copies[name] ??= Object.assign(first.clone(), { name });
  first.parent.add(first.copies[name]);
  return first.copies[name];
}

/** A pooled renderer remembers each scene that it drew, so a closed one is taken apart. */
function release(scene, sun) {
  sun?.shadow.map?.dispose();
  const objects = [];
  scene.traverse((object) => objects.push(object));
  for (const object of objects) {
    object.geometry?.dispose();
    Object.assign(object, { parent: null, children: [], geometry: null, material: null });
    Object.assign(object, { ipymodel: null, shadow: null, target: null, copies: null });
  }
}

// The pool hands out a lost context again and again, unless it is asked for other settings. Any
// true value of `antialias` means the same to WebGL, so a count of the losses serves as one.
let losses = 0;

function askForLiveContext(model) {
  model.attributes._antialias = losses || true;
}

/** One canvas. It draws only when told to, and asks through `onStale` when pythreejs would. */
export async function openView({ model, scene, sun }, holder, onStale) {
  askForLiveContext(model);
  // A new view draws once, whether that is wanted or not, so leave it nothing to draw.
  Object.assign(model.attributes, { _width: 1, _height: 1 });
  scene.visible = false;
  const view = await model.widget_manager.create_view(model);
  view.debug = view.log = () => {};
  view.tick = onStale;
  view.tock = () => {
    view._ticking = false;
    onStale();
  };
  holder.prepend(view.el);
  const softness = sun?.shadow?.radius; // the board may have been closed meanwhile
  let frames = 0;

  return {
    /** The page's pool has eight contexts, and freezes the oldest view to lend out its one. */
    get frozen() {
      return view.isFrozen;
    },
    /** False if there is no context to draw with. */
    draw(width, height, quick) {
      askForLiveContext(model);
      const thawed = view.isFrozen;
      view.unfreeze();
      const { renderer } = view;
      const canvas = renderer.domElement;
      if (canvas.width !== width || canvas.height !== height) {
        const ratio = renderer.getPixelRatio();
        renderer.setSize((width + 0.01) / ratio, (height + 0.01) / ratio, false);
      }
      // pythreejs misspells this setting, which switches `renderOrder` off.
      renderer.sortObjects = true;
      scene.visible = true;
      // Quick frames take one sample of the shadow map, and renew it every other time.
      renderer.shadowMap.autoUpdate = !quick || thawed || frames++ % 2 === 0;
      if (sun && quick) sun.shadow.radius = 0;
      view.renderScene();
      if (sun) sun.shadow.radius = softness;
      renderer.shadowMap.autoUpdate = true;
      if (view.isFrozen) losses += 1;
      return !view.isFrozen;
    },
    close() {
      view.renderer?.renderLists.dispose();
      view.remove();
    },
  };
}
