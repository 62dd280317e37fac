// Entries wait in localStorage until the database has them. Each has a key of its own, so tabs don't
// overwrite each other, and an id that makes it harmless for any tab to send it again.

import { serverTime } from "./clock.js";
import { forTheBrowser, keepFor } from "./storage.js";

const WAITING_PREFIX = "playtrace:";
const UNTENDED_MS = 5000; // by then the tab that made an entry has its answer, or has given up
const MOST_IN_A_DELIVERY = 500;
const LONGEST_DELIVERY = 1_000_000; // characters

/** Those that storage would not take. They last as long as the page. @type {Map<string, Parcel>} */
const unkept = new Map();

export const randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count));
const newId = () => [...randomBytes(6)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const runOf = (parcel) => String(parcel.entry.id).split("-")[0];

export const sessionOf = (url) => url.split("/")[3];
export const isAllKept = () => unkept.size === 0;

// Those that wait together are a run: their ids begin alike, and they rest on the view that the first had.
/** @param {string} url @param {Entry} entry @param {Sending} options @returns {Parcel} */
export function newParcel(url, entry, options) {
  const before = waitingParcels(url);
  const last = before[before.length - 1];
  const run = last ? runOf(last) : newId();
  const id = `${run}-${newId()}`;
  const seen = options.seen === null ? null : (before.find((parcel) => runOf(parcel) === run && parcel.seen !== null)?.seen ?? options.seen);
  return { ...options, key: `${WAITING_PREFIX}${url}#${id}`, url, order: (last?.order ?? 0) + 1, madeAt: Date.now(), at: serverTime(), entry: { ...entry, id }, seen };
}

// In the order of their making, which no clock decides. Those of earlier releases have no place in it
// and come first; the first release kept one for each address, with no "#" in its key.
/** @param {string} [url] @returns {Parcel[]} */
export function waitingParcels(url) {
  const stored = forTheBrowser
    .keys()
    .filter((key) => key.startsWith(`${WAITING_PREFIX}/api/`) && !unkept.has(key))
    .map((key) => ({ order: 0, madeAt: 0, seen: null, ...forTheBrowser.get(key), key, url: key.slice(WAITING_PREFIX.length).split("#")[0] }));
  return [...stored, ...unkept.values()]
    .filter((parcel) => parcel.entry && (!url || parcel.url === url))
    .sort((one, other) => one.order - other.order || one.madeAt - other.madeAt);
}

/** @param {Parcel} parcel */
export function keepParcel(parcel) {
  if (keepFor(sessionOf(parcel.url), parcel.key, parcel)) unkept.delete(parcel.key);
  else unkept.set(parcel.key, parcel);
}

/** @param {Parcel} parcel */
export function dropParcel({ key }) {
  unkept.delete(key);
  forTheBrowser.remove(key);
}

/** One that was sent before may have arrived, so the server must hear of it. @param {Parcel} parcel */
export const withdrawParcel = (parcel) => (parcel.tried ? keepParcel({ ...parcel, withdrawn: true }) : dropParcel(parcel));

/** Whether any page may send it, since its maker no longer awaits the answer. @param {Parcel} parcel */
export const hasWaited = (parcel) => parcel.waited || !parcel.order || Math.abs(Date.now() - parcel.madeAt) > UNTENDED_MS;

/** The first run of those that wait, or as much as one request should carry. @param {Parcel[]} waiting */
export function firstRun(waiting) {
  let length = 0;
  const end = waiting.findIndex((parcel, index) => runOf(parcel) !== runOf(waiting[0]) || index === MOST_IN_A_DELIVERY || (length += JSON.stringify(parcel).length) > LONGEST_DELIVERY);
  return end < 0 ? waiting : waiting.slice(0, Math.max(1, end));
}

/** Its entries keep their ids, so that the browser can still send them too. @param {string} url */
export function asFile(url) {
  const parcels = waitingParcels(url).map((parcel) => ({ ...parcel, tried: true, is_in_a_file: true }));
  parcels.forEach(keepParcel);
  const timed = parcels.map((parcel) => ({ ...parcel, at: parcel.at ?? parcel.madeAt }));
  return JSON.stringify({ playtrace_waiting: 1, session: sessionOf(url), parcels: timed }, wellFormed, 1);
}

/** For JSON.stringify, since half an emoji is no text to the server. */
export const wellFormed = (_, value) => (typeof value === "string" ? new TextDecoder().decode(new TextEncoder().encode(value)) : value);

/** As shorthand that can be pasted back. @param {Partial<Parcel>[]} parcels */
export const asText = (parcels) => parcels.filter((parcel) => !parcel.withdrawn).map((parcel) => parcel.line ?? parcel.text ?? inShorthand(parcel.entry)).join("\n");

const asWord = (text) => (/^[^\s,;#="“„()]+$/.test(text) ? String(text) : JSON.stringify(text));

/** Each answer has its name, so that it reads back the same whatever the table then offers. @param {Entry} entry */
function inShorthand({ kind, row }) {
  if (!row) return `# ${kind}`;
  const note = (row.note ?? "").replace(/\s+/g, " ");
  if (row.action === "note") return `# ${[row.cells?.value, note].filter(Boolean).join(": ")}`;
  const answers = Object.entries({ ...row.cells, ...row.tracks }).map((pair) => pair.map(asWord).join("="));
  return [row.player && asWord(row.player), asWord(row.action), ...answers, note && `# ${note}`].filter(Boolean).join(" ");
}
