// Tells a double tap from two taps.

const DOUBLE_TAP_MS = 400;
const PASSING_MS = 1200; // around the passing of a shared device, where a slow second tap would show a hand
const DOUBLE_TAP_PIXELS = 12;

/** Whatever a tap in `root` moves, closes or draws anew, its double presses nothing else on the page. Gives what stops this. @param {HTMLElement} root */
export function guardAgainstDoubleTaps(root) {
  let last = null;
  function listener(event) {
    if (!event.detail) return; // a key pressed it
    const path = event.composedPath();
    const control = path.find((node) => node.matches?.("button, a, summary, [data-place]"));
    const soon = [control, last?.control].some((each) => each?.matches(".pass")) ? PASSING_MS : DOUBLE_TAP_MS;
    const isDouble = last && event.timeStamp - last.at < soon && Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PIXELS;
    if (isDouble && control && control !== last.control) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = control && path.includes(root) ? { control, at: event.timeStamp, x: event.clientX, y: event.clientY } : null;
    }
  }
  addEventListener("click", listener, true);
  return () => removeEventListener("click", listener, true);
}

/** For controls that store something: gives whether this one was pressed a moment ago, by a tap or a key. */
export function repeatGuard() {
  let last = { control: "", at: -Infinity };
  return (control, { timeStamp: at }) => {
    if (at - last.at < DOUBLE_TAP_MS && control === last.control) return true;
    last = { control, at };
    return false;
  };
}
