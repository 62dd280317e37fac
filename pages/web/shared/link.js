// A view's line to the server: it sends what waits, in order, and otherwise asks for news.

import { ask, dropParcel, keepParcel, newParcel, waitingParcels } from "./outbox.js";

const RETRY_MS = 1200;

// What a rerun hands over may be out of date. The server's own answer counts even if the log is
// now shorter, as it is after a restore.
/** @type {(next: SessionView, shown: SessionView, fresh?: boolean) => boolean} */
export const supersedes = (next, shown, fresh) => (fresh ? next.seq !== shown.seq : next.seq > shown.seq);

/** @param {LinkOptions} options */
export function openLink({ url, everyMs, seen, onView, onAnswer, onTrouble }) {
  const waiting = waitingParcels().filter((parcel) => parcel.url === url && !parcel.problem);
  let timer = null;
  let stopped = false;
  let exchanges = 0;

  async function exchange() {
    clearTimeout(timer);
    const mine = ++exchanges;
    const [sent] = waiting;
    for (const parcel of waiting) keepParcel(parcel);
    const answer = await ask(url, seen(), sent);
    if (stopped || mine !== exchanges) return;
    const answered = sent && !answer.trouble;
    if (answered) dropParcel(waiting.shift());
    timer = setTimeout(exchange, answer.trouble ? RETRY_MS : waiting.length ? 0 : everyMs);
    onTrouble(answer.trouble ?? "");
    if (answer.view) onView(answer.view, { fresh: true, stored: answered && !answer.problem ? sent : null });
    if (answered) onAnswer(answer, sent);
  }

  const wake = () => document.hidden || exchange();
  document.addEventListener("visibilitychange", wake);
  timer = setTimeout(exchange, waiting.length ? 0 : everyMs);

  return {
    waiting,
    send(entry, options) {
      waiting.push(newParcel(url, entry, options));
      keepParcel(waiting.at(-1));
      if (waiting.length === 1) exchange();
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      for (const parcel of waiting) keepParcel(parcel, 0);
    },
  };
}

/** The questions that follow some answers; null if the server can't say. @returns {Promise<Tree | null>} */
export async function fetchTree(session, asking) {
  try {
    const response = await fetch(`/api/sessions/${session}/ask?${new URLSearchParams({ q: JSON.stringify(asking) })}`, { cache: "no-store", signal: AbortSignal.timeout(8000) });
    return await response.json();
  } catch {
    return null;
  }
}
