// The browser's storage, which may be switched off or full. `set` says whether it worked.

const VIEW_PREFIX = "playtrace-view:";
const VOCABULARY_PREFIX = "playtrace-vocabulary:";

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
    set: (key, value) => quietly((storage) => (storage.setItem(key, JSON.stringify(value)), true), false),
    remove: (key) => quietly((storage) => storage.removeItem(key)),
    keys: () => quietly(Object.keys, []),
  };
}

export const forTheBrowser = shelf(() => localStorage);
export const forTheTab = shelf(() => sessionStorage);

/** What is typed into it outlasts a reload. Gives what forgets that. @param {HTMLInputElement} input @param {string} key */
export function keptInput(input, key) {
  input.value = forTheTab.get(key) ?? input.value;
  input.addEventListener("input", () => forTheTab.set(key, input.value));
  return () => forTheTab.remove(key);
}

export const viewKey = (session) => VIEW_PREFIX + session;
export const vocabularyKey = (session) => VOCABULARY_PREFIX + session;

/** Cards that somebody asked to see are never kept. @param {TableView} view */
export const keepView = (view) => keepFor(view.session, viewKey(view.session), { ...view, shown: null });

// If there is no room, what is remembered of other sessions gives way: the server has all of that.
export function keepFor(session, key, value) {
  if (forTheBrowser.set(key, value)) return true;
  for (const other of forTheBrowser.keys()) {
    if ([VIEW_PREFIX, VOCABULARY_PREFIX].some((prefix) => other.startsWith(prefix) && other !== prefix + session)) forTheBrowser.remove(other);
  }
  return forTheBrowser.set(key, value);
}
