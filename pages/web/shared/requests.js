// Requests to the server. None of them throws.

import { setClock } from "./clock.js";
import { dropParcel, keepParcel, waitingParcels, wellFormed } from "./outbox.js";
import { keepView } from "./storage.js";

const PATIENCE_MS = 4000;
const MS_FOR_A_PARCEL = 100;
const LOST = "No connection to Playtrace.";
export const LOCKED_OUT = "Playtrace asks for its access code again.";

async function request(url, options, patienceMs) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  try {
    const response = await fetch(url, { ...options, cache: "no-store", signal: giveUp.signal });
    return { status: response.status, headers: response.headers, body: response.status === 200 ? await response.json() : null };
  } catch {
    return { status: 0, headers: new Headers(), body: null };
  } finally {
    clearTimeout(timer);
  }
}

/** Something about a session; null if the server can't say. @param {Record<string, string>} [query] */
export const consult = async (session, about, query = {}) => (await request(`/api/sessions/${session}/${about}?${new URLSearchParams(query)}`, {}, 2 * PATIENCE_MS)).body;

/** What is wrong, if the code did not let this browser in. */
export async function enterCode(session, code) {
  const { status } = await request(`/api/sessions/${session}/table?${new URLSearchParams({ code })}`, {}, PATIENCE_MS);
  return { 0: LOST, 401: "That is not the code. Check it and try again.", 429: "Too many wrong codes. Wait a minute." }[status] ?? "";
}

/** The view, if it is newer than `seen`, with the hidden cards that `show` names. With `trouble`, the server has not had its say. @returns {Promise<Reply>} */
export async function ask(url, seen, show = "", { post = {}, patienceMs = PATIENCE_MS, waits = false } = {}) {
  const { status, headers, body } = await request(`${url}?seen=${seen}${show && `&show=${show}`}${waits ? "&wait" : ""}`, post, patienceMs);
  if (status === 401) return { trouble: LOCKED_OUT };
  if (!headers.has("Playtrace-Time")) return status === 204 ? {} : { trouble: LOST };
  setClock(Number(headers.get("Playtrace-Time")));
  return { ...body, build: headers.get("Playtrace-Build") };
}

/** Sends parcels, and drops those that the server has dealt with. @param {Parcel[]} parcels @param {boolean} waited */
export async function deliver(parcels, waited, show = "") {
  const [{ url }] = parcels;
  for (const parcel of parcels) keepParcel({ ...parcel, tried: true, waited });
  const body = JSON.stringify({ waited, parcels: parcels.map((parcel) => ({ ...parcel, age: parcel.madeAt && Date.now() - parcel.madeAt })) }, wellFormed);
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const reply = await ask(url, "", show, { post, patienceMs: PATIENCE_MS + (parcels.length - 1) * MS_FOR_A_PARCEL });
  if (waited && reply.problem) return { trouble: reply.message };
  if (reply.trouble) return reply;
  if (reply.view && url.endsWith("/table")) keepView(reply.view);
  // One that was undone while it was on its way has to go again.
  for (const parcel of waitingParcels(url)) if (parcels.some(({ key, withdrawn }) => key === parcel.key && withdrawn === parcel.withdrawn)) dropParcel(parcel);
  return reply;
}
