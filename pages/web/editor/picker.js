// A board on its own: to look at, or, given `tools`, to place stations and jumps on by tapping.

import { drawBoard } from "../shared/board.js";
import { el, refill } from "../shared/dom.js";

/** @param {HTMLElement} root @param {PickerView} first @param {SetState} setStateValue @returns {Mounted} */
export function mountPicker(root, first, setStateValue) {
  let view = first;
  let tool = 0;
  let jumpStart = null;
  let edits = first.edits ?? 0;

  /** @param {PickerView} next */
  function update(next) {
    if ((next.edits ?? 0) < edits) return; // taps are still on their way to the server
    view = next;
    render();
  }

  function tap(id) {
    const { key, jumps } = view.tools[tool];
    const has = (other) => view.values[other.key].some((entry) => entry[0] === id);
    if (jumpStart !== null) {
      if (jumpStart !== id) view.values[key].push([jumpStart, id]);
      jumpStart = null;
    } else {
      const removing = has(view.tools[tool]);
      for (const other of view.tools) view.values[other.key] = view.values[other.key].filter((entry) => entry[0] !== id);
      if (jumps && !removing) jumpStart = id;
      else if (!removing) view.values[key].push([id]);
    }
    setStateValue("picked", { edits: ++edits, values: structuredClone(view.values) });
    render();
  }

  function marked() {
    const places = new Map(view.board.places.map((place) => [place.id, { ...place }]));
    const order = [...places.keys()];
    const arrows = [...view.board.arrows];
    for (const { key, kind, sign } of view.tools) {
      for (const [start, end] of view.values[key].filter((entry) => entry.every((id) => places.has(id)))) {
        const place = places.get(start);
        place.kind = end === undefined ? kind : order.indexOf(end) > order.indexOf(start) ? "green" : "red";
        place.label = sign || place.label;
        if (end !== undefined) arrows.push({ start, end, kind: place.kind });
      }
    }
    return { ...view.board, places: [...places.values()], arrows };
  }

  function render() {
    const editing = view.tools.length > 0;
    const board = drawBoard(marked(), [], editing ? tap : null);
    board.light(new Set(), [jumpStart]);
    const hint = !view.tools[tool]?.jumps ? "Tap to add, and again to remove." : jumpStart === null ? "Tap where a jump starts. Tap an existing start to remove it." : "Now tap where it ends.";
    const choose = (index) => () => ((tool = index), (jumpStart = null), render());
    refill(
      root,
      editing && el("div", { class: "buttons" }, view.tools.map(({ label }, index) => el("button", { "aria-pressed": String(index === tool), onclick: choose(index) }, label))),
      editing && el("p", { class: "label" }, hint),
      board.node,
    );
    root.classList.toggle("picking", editing);
  }

  render();
  return { update };
}
