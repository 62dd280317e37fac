// The board and the tracks, beside the plain forms.

function mountStill(root, first) {
  function update(view) {
    const board = drawBoard(view.board, view.players);
    board.show(view.moment);
    refill(root, board.node, el("div", { class: "scores" }, drawTracks(view, view.moment)));
  }

  update(first);
  return { update };
}
