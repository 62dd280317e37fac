// Tells a double tap from two taps.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 12;

export function doubleTapGuard() {
  let last = { control: "", at: -Infinity, x: 0, y: 0 };
  return (control, { timeStamp: at, detail, clientX: x, clientY: y }) => {
    // A second tap on the same spot is a double tap even if another control has appeared there.
    const sameSpot = detail > 0 && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    if (at - last.at < DOUBLE_TAP_MS && (control === last.control || sameSpot)) return true;
    last = { control, at, x, y };
    return false;
  };
}
