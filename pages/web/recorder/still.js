// The board and the tracks, beside the plain forms.

import { drawBoard } from "../shared/board.js";
import { el, refill } from "../shared/dom.js";
import { drawTracks } from "../shared/tracks.js";

/** @param {HTMLElement} root @param {TableView} first @returns {Mounted} */
export function mountStill(root, first) {
  /** @param {TableView} view */
  function update(view) {
    const board = drawBoard(view.board, view.players);
    board.show(view.moment);
    refill(root, board.node, el("div", { class: "scores" }, drawTracks(view, view.moment)));
  }

  update(first);
  return { update };
}
