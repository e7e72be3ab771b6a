// The sheet of a made board, which asks to be printed.

import { onEachPage } from "./host.js";

onEachPage(() => {
  const button = document.getElementById("print");
  if (!button) return;
  button.addEventListener("click", () => print());
  if (document.readyState === "complete") print();
  else addEventListener("load", () => print());
});
