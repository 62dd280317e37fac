// The table once entries wait. Only the server knows the rules, so this view has no pieces, numbers or player to act.
// An entry names a player only if somebody chose one. For the others, the rules decide later.

import { scorePadView } from "./score_pad.js";

const NO_SCENE = { tokens: [], badges: [], remarks: [], items: [], piles: [], marks: [], closed: [], walls: [], words: [], sitting_out: [], phase: "" };
const WHOEVER = "Whoever is next";

/** @param {TableView} known @param {Vocabulary | null} vocabulary @param {Parcel[]} plays @param {number | null} chosen a seat @returns {TableView} */
export function blindView(known, vocabulary, plays, chosen) {
  const [seat, player] = [chosen ?? -1, known.players[chosen]?.name ?? null];
  const heading = player ?? WHOEVER;
  const moment = { ...known.moment, seat, scene: NO_SCENE, tracks: [] };
  const view = { ...known, isBlind: true, heading, moment, round: 0, news: "", counting: [], held: [], stranded: 0, recent: [], undo: "", redo: "" };
  if (known.pad) return scorePadView(known, plays, chosen, view);
  const offers = (vocabulary?.offers ?? [])
    .filter((offer) => !(known.round && offer.sets_up))
    .map((offer) => ({
      ...offer,
      row: { ...offer.row, player: offer.needs_player ? player : null },
      questions: offer.is_open_to_two && !player ? [whoQuestion(known), ...offer.questions] : offer.questions,
    }));
  return { ...view, prompts: [{ heading, seat, offers }] };
}

/** @param {TableView} view @returns {Question} */
function whoQuestion({ players, moment }) {
  const options = players.filter((_, seat) => !moment.out[seat]).map(({ name }) => ({ value: name, label: name, steps: 0, after: "", unless: [], weight: 1 }));
  return { cell: "player", label: "Who", kind: "choice", options, optional: false, unseen: false, unless: [], start: 0, is_a_track: false, joiner: "", typed: false, sides: 0, sizes: [0, 0] };
}
