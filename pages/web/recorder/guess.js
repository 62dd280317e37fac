// The table once entries wait. Only the server knows the rules, so this view claims no more than can be known:
// a score pad's numbers, and for any other game a pad of its vocabulary and a guess at who is next.

const NO_SCENE = { tokens: [], badges: [], remarks: [], items: [], piles: [], marks: [], closed: [], walls: [] };

/** @param {TableView} view @param {number} seat */
function seatAfter({ players, moment }, seat) {
  return players.map((_, step) => (seat + step + 1) % players.length).find((next) => !moment.out[next]) ?? seat;
}

/** Who is likely to act after this is entered, and who acted last. @param {TableView} view as shown @param {Vocabulary | null} vocabulary @param {Row | string} [said] @returns {Turn} */
export function turnAfter(view, vocabulary, said) {
  const now = view.turn ?? { next: Math.max(0, view.prompts[0]?.seat ?? 0), last: view.prompts[1]?.seat ?? -1 };
  if (typeof said === "string") {
    if (/^round\s*\d+\W*$/i.test(said)) return now;
    const word = said.split(/\s/)[0].toLowerCase();
    const named = view.players.flatMap(({ name }, seat) => (!/^\d/.test(word) && name.toLowerCase().startsWith(word) ? [seat] : []));
    const last = named.length === 1 ? named[0] : now.next;
    return { next: seatAfter(view, last), last };
  }
  const [habit, last] = [vocabulary?.habits[said?.action], view.players.findIndex(({ name }) => name === said?.player)];
  if (last < 0 || (vocabulary && !habit?.in_turn) || (last === now.last && last !== now.next)) return now;
  return { next: (habit?.again[said.cells?.roll] ?? habit?.again[""]) ? last : seatAfter(view, last), last };
}

/** @param {TableView} known @param {Vocabulary | null} vocabulary @param {Parcel[]} plays @param {number | null} chosen @returns {TableView} */
export function guessedView(known, vocabulary, plays, chosen) {
  const { next, last } = plays[plays.length - 1]?.turn ?? { next: Math.max(0, known.prompts[0]?.seat ?? 0), last: -1 };
  const seat = Math.min(chosen ?? next, known.players.length - 1);
  const { name } = known.players[seat];
  const blank = { ...known, isGuess: true, turn: { next, last }, round: 0, news: "", counting: [], held: [], stranded: 0, recent: [], undo: "", redo: "" };
  const view = { ...blank, heading: chosen === null ? `Probably ${name}` : name, moment: { ...known.moment, seat, scene: NO_SCENE, tracks: [] } };
  if (vocabulary?.is_pad && known.prompts[0]?.offers.length) return onThePad(view, known, vocabulary, plays);
  const offers = (vocabulary?.offers ?? []).filter(({ id }) => !(known.round && vocabulary.habits[id].sets_up));
  const offersOf = (whose) => offers.map((offer) => ({ ...offer, row: { ...offer.row, player: vocabulary.habits[offer.id].needs_player ? known.players[whose].name : null } }));
  const later = last >= 0 && last !== seat ? offersOf(last).filter(({ id }) => vocabulary.habits[id].follows) : [];
  const still = later.length ? [{ heading: `Or still ${known.players[last].name}`, seat: last, offers: later }] : [];
  return { ...view, prompts: [{ heading: view.heading, seat, offers: offersOf(seat) }, ...still] };
}

/** Tapped scores are added up. After a line, which only the server reads, the numbers are unknown. @param {TableView} view @param {TableView} known @param {Vocabulary} vocabulary @param {Parcel[]} plays */
function onThePad(view, known, { tracks: keys, lead }, plays) {
  const [prompt] = known.prompts;
  const rows = plays.map(({ entry }) => entry.row);
  const isKnown = rows.every((row) => known.players.some(({ name }) => name === row?.player));
  const tracks = known.moment.tracks.map((values) => [...values]);
  let { round } = prompt.offers[0].row;
  let scored = known.players.slice(0, prompt.seat).map(({ name }) => name);
  for (const row of isKnown ? rows : []) {
    const values = tracks[known.players.findIndex(({ name }) => name === row.player)];
    for (const [key, value] of Object.entries(row.tracks ?? {})) values[keys.indexOf(key)] = value;
    values[lead] = +(values[lead] + Number(row.cells?.value ?? 0)).toFixed(9);
    [scored, round] = [[...(row.round === round ? scored : []), row.player], row.round];
  }
  const { seat } = view.moment;
  const player = known.players[seat].name;
  round = isKnown ? round + Number(scored.includes(player)) : null;
  const usual = rows[rows.length - 1]?.action ?? prompt.offers[0].row.action;
  const offers = prompt.offers.map((offer) => ({
    ...offer, main: offer.row.action === usual, row: { ...offer.row, player, round },
    questions: offer.questions.map((question) => (question.is_a_track ? { ...question, start: isKnown ? tracks[seat][keys.indexOf(question.cell)] : "" } : question)),
  }));
  const heading = isKnown ? `Round ${round}: ${player}` : view.heading;
  return { ...view, heading, prompts: [{ heading, seat, offers }], moment: { ...view.moment, tracks: isKnown ? tracks : [] } };
}
