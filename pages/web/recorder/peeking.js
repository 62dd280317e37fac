// Hidden cards are face down until somebody asks to see them. One player's are turned over again when the turn passes.

import { chip, el } from "../shared/dom.js";
import { asText } from "../shared/outbox.js";
import { forTheTab } from "../shared/storage.js";

const EVERYBODY = "all";

/** @param {string} session @param {() => void} onChange */
export function peeking(session, onChange) {
  const key = `playtrace-show:${session}`;
  let wanted = forTheTab.get(key) ?? "";
  let turn = "";

  function want(show) {
    wanted = show === wanted ? "" : show;
    forTheTab.set(key, wanted === EVERYBODY ? wanted : "");
    onChange();
  }

  /** @param {TableView} view */
  const isAwaited = (view) => Boolean(wanted) && view.shown?.show !== wanted;
  return {
    wanted: () => wanted,
    isAwaited,
    /** @param {TableView} view @returns {TableView} */
    into: (view) => (wanted && !isAwaited(view) ? { ...view, ...view.shown } : view),
    /** @param {TableView} view */
    follow({ heading }) {
      if (heading !== turn && wanted !== EVERYBODY) wanted = "";
      turn = heading;
    },
    /** @param {TableView} view @param {boolean} canAsk the server */
    draw({ players, secret_seats: seats }, canAsk) {
      const pick = (show, ...label) => el("button", { "data-control": `show:${show}`, "aria-pressed": String(show === wanted), disabled: !canAsk && show !== wanted, onclick: () => want(show) }, label);
      return seats.length > 0 && el(
        "div", { class: "who peek", role: "group", "aria-label": "Show the cards of" }, el("span", { class: "label" }, "Show the cards of"),
        seats.map((seat) => pick(String(seat), chip(players[seat]), players[seat].name)), pick(EVERYBODY, "Everybody"),
      );
    },
  };
}

/** A waiting entry as the whole table may read it. @param {Parcel} parcel @param {Vocabulary | null} vocabulary */
export function openly(parcel, vocabulary) {
  const { row } = parcel.entry;
  if (parcel.line !== undefined) {
    const beginnings = (parcel.line.toLowerCase().split("#")[0].match(/[\p{L}\d]+/gu) ?? []).map((word) => word.slice(0, 3));
    return vocabulary?.telling_words?.some((word) => beginnings.some((start) => word.startsWith(start))) ? "a line that names a card" : parcel.line;
  }
  const cells = vocabulary?.offers.find(({ id }) => id === row?.action)?.secret_cells;
  if (!cells?.length) return asText([parcel]);
  return asText([{ entry: { row: { ...row, cells: Object.fromEntries(Object.entries(row.cells ?? {}).filter(([cell]) => !cells.includes(cell))) } } }]);
}
