// In the words of 2015, so that a browser too old for the boards can still be told so.

if (!(window.CSS && CSS.supports("selector(&)") && CSS.supports("selector(:has(a))"))) {
  document.addEventListener("DOMContentLoaded", () => {
    const note = document.createElement("p");
    note.setAttribute("role", "alert");
    note.setAttribute("style", "margin: 30vh 8vw; font: 20px sans-serif; text-align: center");
    note.textContent =
      "This browser is too old for the games. They need Safari 16.5 (iOS 16.5), " +
      "Chrome or Edge 112, or Firefox 121, or anything newer.";
    document.body.textContent = "";
    document.body.appendChild(note);
  });
}
