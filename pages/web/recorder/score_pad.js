// A score pad, which takes a round's scores in any order, with the server or without. Mirrors engine/replay/score_order.py.

import { lastOf } from "../shared/dom.js";

/** Tapped scores that wait are added up. After a line, which only the server reads, the numbers are unknown.
 * @param {TableView} known @param {Parcel[]} plays @param {number | null} chosen a seat @param {TableView} [view] @returns {TableView} */
export function scorePadView(known, plays, chosen, view = known) {
  const { keys, lead } = known.pad;
  const rows = plays.map(({ entry }) => entry.row);
  const seatOf = (row) => known.players.findIndex(({ name }) => name === row?.player);
  const isKnown = rows.every((row) => seatOf(row) >= 0 && row.round);
  const tracks = known.moment.tracks.map((values) => [...values]);
  let { round, scored } = known.pad;
  for (const row of isKnown ? rows : []) {
    const values = tracks[seatOf(row)];
    for (const [key, value] of Object.entries(row.tracks ?? {})) values[keys.indexOf(key)] = value;
    values[lead] = +(values[lead] + Number(row.cells?.value ?? 0)).toFixed(9);
    [scored, round] = [[...(row.round === round ? scored : []), seatOf(row)], row.round];
  }
  const present = known.players.map((_, seat) => seat).filter((seat) => !known.moment.out[seat]);
  const seat = chosen ?? (isKnown ? (present.find((other) => !scored.includes(other)) ?? present[0]) : -1);
  const player = known.players[seat]?.name ?? null;
  if (scored.includes(seat)) round += 1;
  const usual = lastOf(rows)?.action ?? known.prompts[0].offers[0].row.action;
  const offers = known.prompts[0].offers.map((offer) => ({
    ...offer,
    main: offer.row.action === usual,
    row: { ...offer.row, player, round: isKnown ? round : null },
    questions: offer.questions.map((question) => (question.is_a_track ? { ...question, start: isKnown ? tracks[seat][keys.indexOf(question.cell)] : "" } : question)),
  }));
  const heading = isKnown ? `Round ${round}: ${player}` : view.heading;
  return { ...view, heading, prompts: [{ heading, seat, offers }], moment: { ...view.moment, seat, tracks: isKnown ? tracks : [] } };
}
