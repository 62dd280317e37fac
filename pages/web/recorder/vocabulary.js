// The game's words and pad, fetched ahead and kept for when the server is gone.

import { forTheBrowser, keepFor, vocabularyKey } from "../shared/storage.js";
import { consult } from "../shared/requests.js";

/** @param {string} session */
export function keptVocabulary(session) {
  /** @type {Vocabulary | null} */
  let kept = forTheBrowser.get(vocabularyKey(session));
  let askedFor = "";
  return {
    get: () => kept,
    /** Asks once for each table. @param {TableView} view */
    async learn(view) {
      const table = JSON.stringify([view.players, view.tracks, view.actions, view.board.places.length]);
      if (table === askedFor) return;
      askedFor = table;
      const learned = await consult(session, "vocabulary");
      if (learned) keepFor(session, vocabularyKey(session), (kept = learned));
      else askedFor = "";
    },
  };
}
