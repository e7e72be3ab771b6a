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

/** Whether pythreejs made this model. A manager puts one of its own in for one that it cannot make. */
export function hasLoaded(model) {
  return Boolean(model?.initPromise);
}

const pictures = new WeakMap();

/** Gives our textures their pictures (see meshes.py). Returns a promise, or null if all have one. */
function loadPictures(scene) {
  const awaited = [];
  scene.traverse(({ material }) => {
    const texture = material?.map;
    if (!texture || texture.image || !texture.name.startsWith("data:image/svg+xml,")) return;
    if (!pictures.has(texture)) pictures.set(texture, loadPicture(texture));
    awaited.push(pictures.get(texture));
  });
  return awaited.length ? Promise.all(awaited) : null;
}

async function loadPicture(texture) {
  const image = new Image();
  await new Promise((onload, reject) => {
    const onerror = () => reject(new Error("A texture's picture did not load."));
    Object.assign(image, { onload, onerror, src: texture.name });
  });
  Object.assign(texture, { image, needsUpdate: true });
}

/** The live three.js objects. All views of a board share them. `parts` are its own models. */
export async function loadScene(model, parts) {
  await model.initPromise;
  await model.get("camera").initPromise;
  const scene = model.get("scene").obj;
  const shade = () =>
    scene.traverse(({ material }) => material?.lights && improveShading(material));
  shade();
  const sun = scene.children.find((object) => object.isDirectionalLight);
  const isAdded = ({ ipymodel }) => ipymodel && !parts.includes(ipymodel.model_id);
  let camera = model.get("camera").obj;
  const stage = {
    model,
    scene,
    sun,
    shade,
    loadPictures: () => loadPictures(scene),
    /** What was put into the scene after it was made. */
    get added() {
      return scene.children.filter(isAdded);
    },
    get camera() {
      camera = model.get("camera")?.obj ?? camera; // a new one takes a moment
      return camera;
    },
    get hasControls() {
      return model.get("controls")?.length > 0;
    },
    /** Whether the user's controls, such as OrbitControls, move the camera. */
    get steered() {
      return model.get("controls")?.some((controls) => controls.get("controlling")?.obj?.isCamera);
    },
  };
  model.once("destroy", () => release(stage));
  await stage.loadPictures();
  return stage;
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
function release({ scene, sun, added }) {
  for (const object of added) scene.remove(object); // it may go on to another board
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

/**
 * One canvas. It draws only when told to, and asks through `onStale` when pythreejs would, which
 * is told if that is for the user's controls. What was added to the scene moves with `carrier`.
 */
export async function openView(stage, holder, carrier, onStale) {
  const { model, scene, sun } = stage;
  askForLiveContext(model);
  // A new view draws once, whether that is wanted or not, so leave it nothing to draw.
  Object.assign(model.attributes, { _width: 1, _height: 1 });
  scene.visible = false;
  const view = await model.widget_manager.create_view(model);
  view.debug = view.log = () => {};
  // What listens already is bound to `tick`, which comes here. Controls pass an event.
  view.tock = () => {
    view._ticking = false;
    onStale(false);
  };
  view.tick = (event) => onStale(event?.type === "change");
  // pythreejs listens only to a renderer's first camera.
  const followCamera = () => {
    const camera = model.get("camera");
    view.listenTo(camera, "change", view.tock);
    camera.initPromise.then(view.tock);
  };
  view.listenTo(model, "change:camera", followCamera);
  followCamera();
  holder.prepend(view.el);
  const softness = sun?.shadow?.radius; // the board may have been closed meanwhile
  let frames = 0;

  return {
    /** The page's pool has eight contexts, and freezes the oldest view to lend out its one. */
    get frozen() {
      return view.isFrozen;
    },
    /** False if there is no context to draw with. */
    draw(camera, width, height, quick) {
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
      stage.shade();
      const riders = carrier ? stage.added : [];
      for (const rider of riders) scene.getObjectByName(carrier).add(rider);
      if (view.camera !== camera) {
        view.camera = camera;
        view.onControlsSwitched(); // a Picker aims with the view's camera
      }
      view.renderScene();
      for (const rider of riders) scene.add(rider);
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
