// Voilà loads a megabyte of MathJax unless it is given one of its own. No board has a formula.

window.MathJax = {
  Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } },
  InputJax: { TeX: {} },
};
