// Tells of each change to the log's past that was made elsewhere, until somebody has seen it here. How far this tab
// has looked is kept in the browser, so it outlasts a reload, a restart and any time offline. A new tab starts from the last one's.

import { el, refill } from "../shared/dom.js";
import { forTheBrowser, forTheTab } from "../shared/storage.js";

const MOST_OWN = 100;
const RESTORED = "This log has been restored from a backup, or merged with one. Check its latest entries.";

/** @param {string} session @param {() => void} [onSeen] */
export function changeNotice(session, onSeen) {
  const key = `playtrace-looked:${session}`;
  const node = el("div", { role: "alert" });
  /** @type {{ seq: number | null, id: string, own: string[], news: string[] }} */
  let looked = forTheTab.get(key) ?? forTheBrowser.get(key) ?? { seq: null, id: "", own: [], news: [] };
  let drawn = "";

  function keep(changes) {
    looked = { ...looked, ...changes };
    for (const shelf of [forTheTab, forTheBrowser]) shelf.set(key, looked);
  }

  function carryOn() {
    keep({ news: [] });
    draw("");
    onSeen?.();
  }

  function draw(label) {
    const drawing = JSON.stringify([looked.news, label]);
    if (drawing === drawn) return;
    drawn = drawing;
    refill(node, looked.news.length > 0 && el("div", { class: "panel warn changes" }, looked.news.map((words) => el("p", {}, words)), el("button", { class: "primary", onclick: carryOn }, label)));
  }

  return {
    node,
    draw,
    carryOn,
    isUnseen: () => looked.news.length > 0,
    /** @param {string[]} gestures that were made in this tab */
    own: (gestures) => keep({ own: [...new Set([...looked.own, ...gestures])].slice(-MOST_OWN) }),
    /** @param {LogView} log @param {boolean} isFresh false for one that may be older than the last */
    look({ seq, last_ids: ids, revisions }, isFresh) {
      const since = looked.seq ?? seq;
      if (seq < since && !isFresh) return;
      const idThen = looked.id && ids[ids.length - 1 - (seq - since)];
      const isRestored = seq < since || Boolean(idThen && idThen !== looked.id);
      const theirs = revisions.filter((revision) => revision.seq > since && !looked.own.includes(revision.gesture));
      const news = isRestored ? [RESTORED] : theirs.map(({ words }) => `Another device entered "${words}".`);
      keep({ seq, id: ids[ids.length - 1] ?? "", news: [...looked.news, ...news] });
    },
  };
}

/** The notice by itself, above Record's forms. @param {HTMLElement} root @param {LogView} first @returns {Mounted} */
export function mountChanges(root, first) {
  const notice = changeNotice(first.session);

  /** @param {LogView} log */
  function update(log) {
    notice.own(log.own);
    notice.look(log, true);
    notice.draw("Carry on");
  }

  root.append(notice.node);
  update(first);
  return { update };
}
