// The server's time, as well as this browser can know it. A phone's own clock may be wrong, or be set back.

import { forTheBrowser } from "./storage.js";

const SKEW_KEY = "playtrace-clock";
const JUMP_MS = 1000;

let skew = forTheBrowser.get(SKEW_KEY);
let lastReading = { wall: Date.now(), steady: performance.now() };

/** @param {number} serverMs */
export function setClock(serverMs) {
  lastReading = { wall: Date.now(), steady: performance.now() };
  if (skew === null || Math.abs(serverMs - lastReading.wall - skew) > JUMP_MS) forTheBrowser.set(SKEW_KEY, (skew = serverMs - lastReading.wall));
}

/** Null until the server has been heard once. */
export function serverTime() {
  // The steady clock stops while a phone sleeps, so it can show only a jump backwards.
  const steadily = lastReading.wall + performance.now() - lastReading.steady;
  if (skew !== null && steadily - Date.now() > JUMP_MS) setClock(steadily + skew);
  lastReading = { wall: Date.now(), steady: performance.now() };
  return skew === null ? null : Date.now() + skew;
}
