// A greyed button has its reason as its title. A finger cannot hover, so a tap shows it too.

const SHOWN_MILLISECONDS = 2500;

export function explainGreyed(board, say, signal) {
  let timer = null;
  const onPress = ({ clientX, clientY }) => {
    const button = document.elementFromPoint(clientX, clientY)?.closest("button:disabled");
    clearTimeout(timer);
    say(button?.title || null);
    timer = setTimeout(() => say(null), SHOWN_MILLISECONDS);
  };
  board.addEventListener("pointerdown", onPress, { signal, capture: true });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
