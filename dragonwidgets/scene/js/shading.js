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

// A radius of zero takes one sample instead of 36. A branch, since a new shader would stall.
const QUICK_SHADOWS = `
  #include <shadowmap_pars_fragment>
  #ifdef USE_SHADOWMAP
    float eitherShadow(sampler2D map, vec2 size, float bias, float radius, vec4 place) {
      if (radius > 0.0) return getShadow(map, size, bias, radius, place);
      vec3 at = place.xyz / place.w;
      bool covered = at.x > 0.0 && at.x < 1.0 && at.y > 0.0 && at.y < 1.0 && at.z < 1.0;
      return covered ? texture2DCompare(map, at.xy, at.z + bias) : 1.0;
    }
    #define getShadow eitherShadow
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
