// A game from one seat. On the host's device it also manages the seats, and is passed between those who share it.

import { drawBoard } from "../shared/board.js";
import { chip, el, refill } from "../shared/dom.js";
import { notePanel } from "../shared/notes.js";
import { ruleChangePanel } from "../shared/rule_change.js";
import { forTheTab } from "../shared/storage.js";
import { guardAgainstDoubleTaps } from "../shared/taps.js";
import { drawTracks, tracksBox } from "../shared/tracks.js";
import { drawHolders, standInsInWords } from "./holders.js";
import { openLine } from "./line.js";
import { drawNews, drawPieces } from "./news.js";
import { drawAnswers } from "./question.js";

const ONLOOKER = -1;
const SAID_FOR_MS = 4000;

const link = (href, words) => el("a", { class: "button", href }, words);

/** @param {HTMLElement} root @param {{ url: string, feedback: string }} addresses @returns {Mounted} */
export function mountSeat(root, { url, feedback }) {
  /** @type {SeatView} */
  let view;
  /** @type {Moment} The table as the player left it, against which changes are shown. */
  let before;
  let board;
  let ruleChange; // the host's form
  let shown = ONLOOKER; // after a reload, a shared device shows nobody's hand
  let readUpTo = Infinity; // the last step in the news when the player answered
  let isAnswering = false;
  let saying;
  const openKey = `playtrace-open-hands:${url}`;
  const finish = () => `/record?session=${view.session}&view=finish`;

  const heading = el("h3", {});
  const round = el("span", { class: "label" });
  const lost = el("p", { class: "panel bad", role: "alert", hidden: true });
  const standIns = el("p", { class: "said" });
  const said = el("p", { class: "said", role: "status" });
  const [news, stage, asking, tools] = ["story", "stage", "asking", "buttons tools"].map((name) => el("div", { class: name }));
  const scores = tracksBox();
  const changing = el("div", {});
  const holders = el("div", { class: "holders" });
  const seats = el("details", { class: "seats" }, el("summary", {}, "Seats"), holders);
  const notes = notePanel(url, saveNote);
  const table = el(
    "div", { class: "seat", hidden: true },
    el("div", { class: "bar" }, heading, round),
    el("div", { class: "half" }, stage, scores),
    el("div", { class: "half" }, asking, news, el("div", { class: "aside" }, standIns, tools, said, notes.node, changing, seats)),
  );
  refill(root, lost, table);

  const line = openLine(url, {
    query: () => ({ seat: String(shown), ...(forTheTab.get(openKey) ? { open: "yes" } : {}) }),
    onView: show,
    onTrouble(trouble) {
      lost.hidden = !trouble;
      lost.textContent = trouble;
    },
  });

  function say(words) {
    said.textContent = words;
    clearTimeout(saying);
    saying = setTimeout(() => (said.textContent = ""), SAID_FOR_MS);
  }

  async function send(order, thanks = "") {
    const trouble = await line.send({ seat: view.seat, ...order });
    say(trouble || thanks);
    return trouble;
  }

  /** @param {Row} row @param {string} [photo] */
  async function saveNote({ note, cells }, photo) {
    const id = Math.random().toString(36).slice(2);
    if ((await send({ kind: "note", id, note, tag: cells.value, photo }, "Noted. The other players don't see it.")) && note) notes.giveBack(note);
  }

  function openRuleChange() {
    /** @param {Row} row */
    const save = async ({ note, cells }) => !(await send({ kind: "change", id: Math.random().toString(36).slice(2), note, rules: cells.value }));
    refill(changing, (ruleChange ??= ruleChangePanel(view.session, save)).node);
    ruleChange.open();
  }

  async function answer(picks) {
    if (isAnswering) return;
    [isAnswering, before, readUpTo] = [true, view.moment, view.news.length ? view.news[view.news.length - 1].at : -1];
    table.classList.add("answering");
    await send({ kind: "answer", token: view.question.token, picks });
    table.classList.remove("answering");
    isAnswering = false;
  }

  function tapPlace(id) {
    const at = view.question?.kind === "place" ? view.question.options.findIndex(([place]) => place === id) : -1;
    if (at >= 0) answer([at]);
  }

  function turnTo(seat) {
    [shown, readUpTo] = [seat, Infinity];
    table.classList.add("covered"); // at once, since the next view may be slow to come
    line.refresh();
  }

  // A part is drawn anew only if it has changed, or an open menu or a half-made choice would be lost.
  const drawnFrom = new Map();
  function redraw(part, from, draw) {
    if (drawnFrom.get(part) === (from = JSON.stringify(from))) return false;
    drawnFrom.set(part, from);
    refill(part, draw());
    return true;
  }

  /** @param {SeatView} next */
  function show(next) {
    const isFirst = !view;
    [view, shown] = [next, next.seat];
    const { host, question, moment } = view;
    const hasSomethingToRead = view.news.some((step) => step.at > readUpTo && step.seen.length);
    if (host?.pass_to >= 0 && view.seat >= 0 && !hasSomethingToRead && !notes.node.hasChildNodes()) return turnTo(ONLOOKER);
    table.hidden = false;
    table.classList.remove("covered");
    table.classList.toggle("asked", Boolean(question));
    table.dataset.token = question?.token ?? "";
    heading.textContent = view.heading;
    standIns.textContent = standInsInWords(view);
    round.textContent = [!host && `You are ${view.players[view.seat].name}`, view.round ? `Round ${view.round}` : "Set-up"].filter(Boolean).join(" · ");
    if (!host) document.title = question ? "Your turn · Playtrace" : "Playtrace";
    if (redraw(news, [view.news, view.seat], () => drawNews(view))) news.scrollTop = news.scrollHeight;
    redraw(stage, [view.board, view.players], () => (board = drawBoard(view.board, view.players, tapPlace)).node);
    board.show(moment);
    board.light(new Set(question?.kind === "place" ? question.options.map(([id]) => id) : []), [], view.seat);
    redraw(scores, [moment, before], () => drawTracks(view, moment, before));
    redraw(asking, [question, view.seat, view.so_far, view.is_over, view.trouble, view.holders, host?.pass_to], drawAsking);
    redraw(tools, [view.holders, host, view.is_over], drawTools);
    redraw(holders, [view.holders, view.players, view.seat, host?.links], () => drawHolders(view, send));
    if (isFirst && view.round <= 1 && host?.links.some(([address]) => address)) seats.open = true;
  }

  function drawAsking() {
    const { host, question, so_far, seat, players } = view;
    if (view.trouble) return el("p", { class: "panel bad" }, view.trouble, host && " Take the last move back, or mend the rule and play on from the replay.");
    if (view.is_over) {
      return el(
        "div", { class: "buttons" }, link(feedback, "How was it?"),
        host && [link(`/dashboard?session=${view.session}`, "See the charts"), link(`/play?again=${view.session}`, "Play again")],
        host?.has_changed_rules && link(finish(), "Save the changed rules"),
      );
    }
    const pieces = drawPieces(so_far.dice, so_far.cards);
    if (host?.pass_to >= 0) {
      const next = players[host.pass_to];
      if (seat >= 0) return el("button", { class: "primary pass", onclick: () => turnTo(ONLOOKER) }, `Hide my cards, and pass to ${next.name}`);
      return [el("p", {}, chip(next), `Pass the device to ${next.name}.`), el("button", { class: "primary pass", onclick: () => turnTo(host.pass_to) }, `I am ${next.name}`)];
    }
    if (question) {
      const title = el("p", { class: "title" }, pieces, question.about && el("span", { class: "label" }, `${question.about}: `), el("b", {}, question.title));
      if (question.may_reconsider) title.append(el("button", { class: "quiet", onclick: () => send({ kind: "reconsider", token: question.token }) }, "Back"));
      return [title, drawAnswers(question, view.board, answer)];
    }
    const bot = view.holders[seat]?.bot;
    return [
      el("p", { class: "title" }, pieces, el("span", { class: "label" }, bot ? `The bot ${bot} plays for you.` : "Waiting…")),
      bot && el("button", { onclick: () => send({ kind: "hand over", bot: "" }) }, "Take my seat back"),
    ];
  }

  function drawTools() {
    const { host } = view;
    const toggle = (words, isOn, onclick) => el("button", { "aria-pressed": String(isOn), onclick }, words);
    function toggleHands() {
      forTheTab.set(openKey, !forTheTab.get(openKey));
      refill(tools, drawTools());
      if (!forTheTab.get(openKey)) shown = ONLOOKER;
      line.refresh();
    }
    return [
      el("button", { onclick: () => saveNote({ action: "note", note: "", cells: { value: "dragging" } }) }, "This is dragging"),
      el("button", { onclick: notes.open }, "Note"),
      link(feedback, "Feedback"),
      host && el("button", { disabled: !host.can_take_back, onclick: () => send({ kind: "take back", rewinds: host.rewinds }) }, "Take back"),
      host && !view.is_over && el("button", { onclick: openRuleChange }, "A rule changes here"),
      host && !view.is_over && link(finish(), "End it here"),
      host && view.holders.some(({ bot }) => bot) && toggle("Quick bots", host.is_quick, () => send({ kind: "pace", is_on: !host.is_quick })),
      host?.is_shared && toggle("I play every side", Boolean(forTheTab.get(openKey)), toggleHands),
    ];
  }

  const stopGuarding = guardAgainstDoubleTaps(root);
  return {
    update() {},
    stop() {
      line.close();
      stopGuarding();
    },
  };
}
