// A view's line to the server: it sends what waits, in order, and otherwise asks for news.

import { firstRun, hasWaited, keepParcel, newParcel, waitingParcels, withdrawParcel } from "./outbox.js";
import { ask, deliver } from "./requests.js";

const RETRY_MS = 1200;
const BETWEEN_HELD_MS = 50; // so that a burst of entries is drawn once

// What a rerun hands over may be out of date. The server's own answer counts even if the log is
// now shorter, as it is after a restore.
/** @type {(next: SessionView, shown: SessionView, fresh?: boolean) => boolean} */
export const supersedes = (next, shown, fresh) => (fresh ? next.seq !== shown.seq : next.seq > shown.seq);

/** The addresses that a view on this page is sending to. Each component has its own copy of this module. */
export const openLinks = () => (window.playtraceLinks ??= new Set());

/** @param {LinkOptions} options */
export function openLink({ url, everyMs, listens, seen, show, onView, onAnswer, onTrouble, onWaiting, onBuild, trouble = "" }) {
  const awaited = new Set(); // the keys of this view's parcels whose answers it will show
  let waiting = waitingParcels(url);
  let timer = null;
  let [stopped, isPosting, isReachable] = [false, false, !trouble];
  let exchanges = 0;

  function reread() {
    const before = JSON.stringify(waiting);
    waiting = waitingParcels(url);
    if (JSON.stringify(waiting) !== before) onWaiting?.();
  }

  function stopAwaiting() {
    for (const parcel of waitingParcels(url)) if (awaited.has(parcel.key)) keepParcel({ ...parcel, waited: true });
    awaited.clear();
  }

  // Nothing is sent into the void, so that Undo can simply drop what has not been tried.
  function toSend() {
    const [first] = waiting;
    if (!first || !isReachable) return [];
    return awaited.has(first.key) ? [first] : hasWaited(first) ? firstRun(waiting) : [];
  }

  // The server holds a listener's request until there is news. A browser has only six lines to a host, so a hidden tab takes none.
  const isListening = () => listens && !document.hidden;
  const pause = () => (isListening() ? BETWEEN_HELD_MS : everyMs);

  async function exchange() {
    if (isPosting) return;
    clearTimeout(timer);
    reread();
    const [mine, sent] = [++exchanges, toSend()];
    // One that goes behind another tab's is part of a run, which gets no answer of its own.
    const answered = sent.length === 1 && awaited.has(sent[0].key) ? sent[0] : undefined;
    if (!answered) for (const { key } of sent) awaited.delete(key);
    isPosting = sent.length > 0;
    const reply = await (isPosting ? deliver(sent, !answered, show()) : ask(url, seen(), show(), { waits: isReachable && isListening() }));
    if (stopped || mine !== exchanges) return;
    [isPosting, isReachable] = [false, !reply.trouble];
    if (reply.trouble) stopAwaiting();
    else awaited.delete(answered?.key);
    const hadWaiting = waiting.length > 0;
    waiting = waitingParcels(url);
    // While entries wait, the trouble is not over, and a view that lacks them is no news.
    const isBehind = !sent.length && toSend().length > 0;
    timer = setTimeout(exchange, reply.trouble ? RETRY_MS : toSend().length ? 0 : pause());
    if (!isBehind) onTrouble((trouble = reply.trouble ?? ""));
    if (reply.view && !isBehind) onView(reply.view, { fresh: true, stored: answered && !reply.problem ? answered : null });
    if (answered && !reply.trouble) onAnswer(reply, answered);
    if (hadWaiting || waiting.length) onWaiting?.();
    if (reply.build && !waiting.length) onBuild?.(reply.build);
  }

  const wake = () => document.hidden || exchange();
  /** @type {[EventTarget, string, () => unknown][]} */
  const listeners = [[document, "visibilitychange", wake], [window, "online", wake], [window, "storage", reread], [window, "pagehide", stopAwaiting]];
  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  openLinks().add(url);
  timer = setTimeout(exchange, waiting.length ? 0 : pause());

  return {
    get waiting() {
      return waiting.filter((parcel) => !parcel.withdrawn);
    },
    /** @param {Entry} entry @param {Sending} options @returns {string} the entry's id */
    send(entry, options) {
      const parcel = { ...newParcel(url, entry, options), waited: Boolean(trouble) || waiting.some(({ waited }) => waited) };
      if (!parcel.waited) awaited.add(parcel.key);
      keepParcel(parcel);
      waiting = waitingParcels(url);
      if (isReachable) exchange();
      return parcel.entry.id;
    },
    refresh: exchange,
    takeBack() {
      const last = waitingParcels(url).filter((parcel) => !parcel.withdrawn).pop();
      if (last) withdrawParcel(last);
      reread();
      return last?.entry.id;
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
      openLinks().delete(url);
      stopAwaiting();
    },
  };
}
