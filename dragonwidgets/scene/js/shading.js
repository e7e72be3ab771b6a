// ACES tone mapping for lit materials, which three.js r97 does not have.

// Narkowicz's fit of the ACES curve. On each channel alone it bleaches bright plastic, so most
// of the result comes from mapping the brightest channel and keeping the hue.
const ACES_CURVE = `
  vec3 aces(vec3 x) {
    return clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0);
  }
  vec3 filmic(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 0.0001));
    return mix(aces(light), light / peak * aces(vec3(peak)), 0.72) * 1.1;
  }
`;

function patchShader(shader) {
  shader.fragmentShader = shader.fragmentShader
    .replace("void main()", `${ACES_CURVE} void main()`)
    .replace("#include <tonemapping_fragment>", "gl_FragColor.rgb = filmic(gl_FragColor.rgb);");
}

export function improveShading(material) {
  if (material.userData.filmic) return;
  material.userData.filmic = true;
  material.onBeforeCompile = patchShader;
  material.needsUpdate = true;
}
