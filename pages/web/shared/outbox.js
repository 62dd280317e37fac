// Entries wait in localStorage until the database has them. Each has a key of its own, so tabs don't
// overwrite each other, and an id that makes it harmless for any tab to send it again.

const WAITING_PREFIX = "playtrace:";
const LOST = "No connection to Playtrace.";

export const randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count));
const newId = () => [...randomBytes(8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Where storage is switched off or full, things are kept in memory only.
function shelf(open) {
  const quietly = (work, otherwise) => {
    try {
      return work(open());
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => quietly((storage) => JSON.parse(storage.getItem(key)), null),
    set: (key, value) => quietly((storage) => storage.setItem(key, JSON.stringify(value))),
    remove: (key) => quietly((storage) => storage.removeItem(key)),
    keys: () => quietly(Object.keys, []),
  };
}

export const forTheBrowser = shelf(() => localStorage);
export const forTheTab = shelf(() => sessionStorage);

/** @param {string} url @param {Entry} entry @param {Sending} options @returns {Parcel} */
export function newParcel(url, entry, options) {
  const id = newId();
  return { key: `${WAITING_PREFIX}${url}#${id}`, url, madeAt: Date.now(), entry: { id, ...entry }, ...options };
}

// Oldest first. The first release kept one for each address, with no "#" in its key.
/** @returns {Parcel[]} */
export function waitingParcels() {
  return forTheBrowser
    .keys()
    .filter((key) => key.startsWith(`${WAITING_PREFIX}/api/`))
    .map((key) => ({ madeAt: 0, ...forTheBrowser.get(key), key, url: key.slice(WAITING_PREFIX.length).split("#")[0] }))
    .filter((parcel) => parcel.entry)
    .sort((one, other) => one.madeAt - other.madeAt);
}

// `tendedAt` tells other tabs whether anybody is still sending it.
export const keepParcel = (parcel, tendedAt = Date.now()) => forTheBrowser.set(parcel.key, { ...parcel, tendedAt });
export const dropParcel = (parcel) => forTheBrowser.remove(parcel.key);

// Sends a parcel if there is one. With `trouble`, the server has not had its say.
/** @param {string} url @param {number | ""} seen @param {Parcel} [parcel] @returns {Promise<Reply>} */
export async function ask(url, seen, parcel) {
  const post = parcel && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ entry: parcel.entry, seen: parcel.seen, anyway: parcel.anyway }),
  };
  try {
    const response = await fetch(`${url}?seen=${seen}`, { ...post, cache: "no-store", signal: AbortSignal.timeout(4000) });
    if (response.status === 401) return { trouble: "The access code has changed. Scan the new QR code." };
    return response.status === 204 ? {} : await response.json();
  } catch {
    return { trouble: LOST };
  }
}
