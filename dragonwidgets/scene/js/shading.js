// For lit materials: ACES tone mapping, which three.js r97 does not have, and quick shadows.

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

// Soft shadows from nine samples, where three.js takes 36; or from one, at a radius of zero. That
// is a branch, since compiling another shader would stall.
const QUICK_SHADOWS = `
  #include <shadowmap_pars_fragment>
  #ifdef USE_SHADOWMAP
    float quickShadow(sampler2D map, vec2 size, float bias, float radius, vec4 place) {
      vec3 at = place.xyz / place.w;
      if (min(at.x, at.y) < 0.0 || max(max(at.x, at.y), at.z) > 1.0) return 1.0;
      if (radius == 0.0) return texture2DCompare(map, at.xy, at.z + bias);
      vec2 within = fract(at.xy * size);
      float light = 0.0;
      for (float x = -1.0; x < 1.5; x++) {
        for (float y = -1.0; y < 1.5; y++) {
          vec2 texel = vec2(x, y);
          vec2 weight = min(1.5 - abs(texel + 0.5 - within), 1.0);
          light += weight.x * weight.y * texture2DCompare(map, at.xy + texel / size, at.z + bias);
        }
      }
      return light / 4.0;
    }
    #define getShadow quickShadow
  #endif
`;

function patchShader(shader) {
  shader.fragmentShader = shader.fragmentShader
    .replace("#include <shadowmap_pars_fragment>", QUICK_SHADOWS)
    .replace("void main()", `${ACES_CURVE} void main()`)
    .replace("#include <tonemapping_fragment>", "gl_FragColor.rgb = filmic(gl_FragColor.rgb);");
}

export function improveShading(material) {
  if (material.userData.filmic) return;
  material.userData.filmic = true;
  material.onBeforeCompile = patchShader;
  material.needsUpdate = true;
}
