// The board and the tracks, beside the plain forms.

import { drawBoard } from "../shared/board.js";
import { refill } from "../shared/dom.js";
import { drawTracks, tracksBox } from "../shared/tracks.js";

/** @param {HTMLElement} root @param {TableView} first @returns {Mounted} */
export function mountStill(root, first) {
  const scores = tracksBox();

  /** @param {TableView} view */
  function update(view) {
    const board = drawBoard(view.board, view.players);
    board.show(view.moment);
    refill(scores, drawTracks(view, view.moment));
    refill(root, board.node, scores);
  }

  update(first);
  return { update };
}
