// In the words of 2015, so that a browser too old for the boards can still be told so.

if (!(window.CSS && CSS.supports("selector(&)") && CSS.supports("selector(:has(a))"))) {
  const words = document.currentScript.getAttribute("data-words");
  document.addEventListener("DOMContentLoaded", () => {
    const note = document.createElement("p");
    note.setAttribute("role", "alert");
    note.setAttribute("style", "margin: 30vh 8vw; font: 20px sans-serif; text-align: center");
    note.textContent = words;
    document.body.textContent = "";
    document.body.appendChild(note);
  });
}
