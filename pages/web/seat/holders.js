// Who plays each seat. The host can change any, and a player on a phone their own.

import { chip, el } from "../shared/dom.js";

const PERSON = "";

/** @param {SeatView} view @param {(order: object) => unknown} send */
export function drawHolders(view, send) {
  const { host } = view;

  function drawHolder({ bot, is_on_a_phone }, seat) {
    const { name } = view.players[seat];
    const choose = (label, options, chosen, order) => el(
      "select", { "aria-label": label, onchange: (event) => send({ seat, ...order(event.target.value) }) },
      options.map(([value, words]) => el("option", { value, selected: value === chosen }, words)),
    );
    const holders = [[PERSON, host ? "A person" : "I play"], ...view.bot_names.map((style) => [style, `Bot: ${style}`])];
    const [link, code] = host?.links[seat] ?? [];
    return el(
      "div", { class: "holder" },
      el("span", { class: "name" }, chip(view.players[seat]), name),
      choose(`Who plays ${name}`, holders, bot, (style) => ({ kind: "hand over", bot: style })),
      host && (is_on_a_phone || (host.has_links && !bot)) &&
        choose(`Where ${name} plays`, [["here", "This device"], ["phone", "Own phone"]], is_on_a_phone ? "phone" : "here", (where) => ({ kind: "move seat", is_on: where === "phone" })),
      link && el("figure", {}, el("img", { src: code, alt: `The QR code of ${name}'s seat` }), el("input", { readonly: true, value: link, "aria-label": `${name}'s link`, onfocus: (event) => event.target.select() })),
    );
  }

  return [
    view.holders.map((holder, seat) => (host || seat === view.seat) && drawHolder(holder, seat)),
    host && !host.has_links && el("p", { class: "label" }, "To seat people on their own phones, start Playtrace with: playtrace serve --share"),
  ];
}

/** @param {SeatView} view */
export function standInsInWords({ holders }) {
  const waiting = holders.find(({ bot, stand_in }) => bot !== stand_in);
  return waiting ? `The bot ${waiting.bot} is not ready for these rules yet. Until it is, ${waiting.stand_in} plays in its place.` : "";
}
