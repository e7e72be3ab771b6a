// The sheet of a made board, which asks to be printed.

document.getElementById("print").addEventListener("click", () => print());
addEventListener("load", () => print());
