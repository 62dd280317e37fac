// What lies on a space: its named values, its numbers, the players' pieces and its piles.

import { svg } from "./dom.js";

const THING_HEIGHT = 16;
const THING_GAP = 2;
const MOST_ROWS = 4;

/** The named value that a mark stands for, if any. @type {(mark: Mark, board: Board) => SpaceKey | undefined} */
export const wordOf = ([track, , text], board) => board.tracks[track].words.find(({ name }) => name === text);

/** Whether a number needs its track's sign, to be told from others of its kind. @param {SpaceTrack} track @param {Board} board */
export const needsSign = (track, board) => board.tracks.filter((other) => !other.words.length && other.is_per_player === track.is_per_player).length > 1;

/** `isOwn` is for a player's own board, where nothing needs their colour, and `isBare` for a space with no name or token.
 * @param {Mark[]} marks @param {Cards[]} piles @param {{ board: Board, players: Player[], isNamed: boolean, isOwn: boolean, isBare: boolean }} where @returns {Thing[]} */
export function thingsOn(marks, piles, { board, players, isNamed, isOwn, isBare }) {
  /** @param {Mark} mark */
  function drawMark(mark) {
    const [index, seat, text] = mark;
    const [track, word] = [board.tracks[index], wordOf(mark, board)];
    const meaning = `${track.name}: ${text}`;
    if (word) return drawThing(isNamed ? cutTo(text, 11) : word.sign, meaning, { look: word });
    if (track.words.length) return drawThing("?", meaning, {});
    const sign = needsSign(track, board) ? track.sign : "";
    if (seat >= 0 && !isOwn) return drawThing(text, `${players[seat].name}'s ${meaning}`, { sign: sign || players[seat].initials.replace(/\d$/, "$&:"), look: players[seat], kind: "piece" });
    return drawThing(text, meaning, { sign, look: track, isPlain: isBare && !sign && marks.length === 1 && !piles.length });
  }

  /** @param {Cards} pile */
  function drawLyingPile([label, , cards, hidden, unsure]) {
    const size = cards.reduce((sum, [, copies]) => sum + copies, hidden);
    const doubt = unsure ? "?" : "";
    if (!cards.length) return drawThing(`${size}${doubt}`, `${label}: ${size}${doubt} face down`, { kind: "lying back" });
    const more = size > 1 ? ` +${size - 1}` : "";
    const name = cards[0][0];
    return drawThing(`${cutTo(name, isNamed ? 12 : 7 - more.length)}${more}${doubt}`, `${label}: ${name}${more}${doubt}`, { kind: "lying" });
  }

  return [...marks.map(drawMark), ...piles.map(drawLyingPile)];
}

const cutTo = (text, most) => ([...text].length > most ? `${[...text].slice(0, Math.max(2, most - 1)).join("")}…` : text);

/** @param {string} text @param {string} meaning @param {{ sign?: string, look?: { colour: string, ink: string }, kind?: string, isPlain?: boolean }} style @returns {Thing} */
function drawThing(text, meaning, { sign = "", look, kind = "", isPlain = false }) {
  const letter = kind.startsWith("lying") ? 5.8 : 7.4; // measuring would lay the page out for each
  const width = (isPlain ? 2 : 7) + letter * text.length + 5.8 * sign.length;
  const node = svg(
    "g", { class: `thing ${kind}`, style: look?.colour ? `--fill:${look.colour};--on-fill:${look.ink}` : null },
    !isPlain && svg("rect", { x: -width / 2, y: -THING_HEIGHT / 2, width, height: THING_HEIGHT, rx: 3 }),
    svg("text", {}, sign && svg("tspan", { class: "key" }, sign), svg("tspan", { dx: sign ? 1 : null }, text)),
  );
  return { node, width, meaning };
}

/** The middle and the scale of each thing, in as many rows as lets them be largest. @param {number[]} widths @param {Box} room @param {number} largest a scale */
export function arrangeThings(widths, room, largest) {
  const lengthOf = (row) => row.reduce((sum, width) => sum + width + THING_GAP, -THING_GAP);
  let best = { rows: [], scale: 0 };
  for (let count = 1; count <= Math.min(MOST_ROWS, widths.length); count += 1) {
    const each = Math.ceil(widths.length / count);
    const rows = Array.from({ length: Math.ceil(widths.length / each) }, (_, at) => widths.slice(at * each, (at + 1) * each));
    const scale = Math.min(largest, room.width / Math.max(...rows.map(lengthOf)), room.height / lengthOf(rows.map(() => THING_HEIGHT)));
    if (scale > best.scale) best = { rows, scale };
  }
  const { rows, scale } = best;
  return rows.flatMap((row, line) => row.map((width, at) => ({
    x: room.x + room.width / 2 + scale * (lengthOf(row.slice(0, at + 1)) - width / 2 - lengthOf(row) / 2),
    y: room.y + room.height / 2 + scale * (line - (rows.length - 1) / 2) * (THING_HEIGHT + THING_GAP),
    scale,
  })));
}
