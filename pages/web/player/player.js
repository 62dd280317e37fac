// The replay. Every step is here already, so stepping never waits for the server.

import { chip, dieFace, el, onShortcut, refill, retouch, svg } from "../shared/dom.js";
import { drawBoard } from "../shared/board.js";
import { advicePanel } from "./advice.js";
import { drawStrip } from "./strip.js";
import { drawTimeline, seriesOf } from "./timeline.js";
import { guardAgainstDoubleTaps } from "../shared/taps.js";
import { notePanel } from "../shared/notes.js";
import { openLink, supersedes } from "../shared/link.js";
import { drawTracks, tracksBox } from "../shared/tracks.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const STEP_MS = 1100; // of autoplay at 1×
const LOG_CHUNK = 60; // lines that the browser lays out, or skips, together
const ADDRESS_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds

/** Undoes _scene_changes in views.py. @param {Scene} before @param {Step["scene_changes"]} changes @returns {Scene} */
function sceneAfter(before, changes) {
  const scene = { ...before, ...changes };
  for (const name of ["piles", "marks"]) {
    if (changes[name]) scene[name] = changes[name].map((item) => (typeof item === "number" ? before[name][item] : item));
  }
  return scene;
}

/** @param {HTMLElement} root @param {ReplayView} first */
export function mountPlayer(root, first) {
  /** @type {ReplayView} */
  let view;
  let board, timeline, lines, current;
  let position = first.start;
  let unit = "step";
  let seriesIndex = 0;
  let autoplay = null;
  let addressTimer = null;
  let isOutdated = false; // though the log is the same
  let { show } = first; // the hidden cards that were asked for

  const scores = tracksBox();
  const [stage, table, chart, panel, jumps] = ["stage", "", "chart", "", "buttons jumps"].map((name) => el("div", { class: name }));
  const told = el("div", { class: "told", "aria-live": "polite" });
  const log = el("div", { class: "log", onclick: (event) => event.target.closest("[data-step]") && go(Number(event.target.closest("[data-step]").dataset.step)) });
  const scrubber = el("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => go(Number(scrubber.value)) });
  const counter = el("span", { class: "label counter" });
  const whatIf = el("a", { class: "button" }, "What if, from here");
  const playOn = el("a", { class: "button" }, "Play on from here");
  const key = (label, name, action) => el("button", { "aria-label": name, title: name, onclick: action }, label);
  const icon = (d) => svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d }));
  const [playIcon, pauseIcon] = [icon("M8 5v14l11-7z"), icon("M6 5h4v14H6zM14 5h4v14h-4z")];
  const play = key(playIcon, "Play or pause (Space)", togglePlay);
  const chooser = (name, options, chosen, action) => el(
    "select", { "aria-label": name, onchange: (event) => (action(event.target.value), event.target.blur()) },
    options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );
  const speed = chooser("Speed", SPEEDS.map((value) => [value, `${value}×`]), 1, () => autoplay && schedule());
  const transport = el(
    "div", { class: "transport" },
    key(icon("M6 6h2v12H6zM18 6v12l-9-6z"), "First step (Home)", () => go(0)),
    key(icon("M15.4 7.4 14 6l-6 6 6 6 1.4-1.4-4.6-4.6z"), "Back (←)", () => go(neighbour(unit, -1))),
    play,
    key(icon("M8.6 16.6 10 18l6-6-6-6-1.4 1.4 4.6 4.6z"), "Forward (→)", () => go(neighbour(unit, 1))),
    key(icon("M16 6h2v12h-2zM6 6l9 6-9 6z"), "Last step (End)", () => go(Infinity)),
    chooser("Move by", ["step", "turn", "round"].map((name) => [name, `by ${name}`]), unit, (name) => (unit = name)),
    speed,
  );
  const notes = first.live && notePanel(`replay-${first.session}`, sendNote);
  const advice = first.live && first.has_bots ? advicePanel({ view: () => view, position: () => position, go, onPlaces: (options, seat) => board.rate(options, seat) }) : null;
  const uncover = el("button", { onclick: () => ((show = show ? "" : "all"), (isOutdated = true), link && link.refresh()) });
  const extras = first.live && el("div", { class: "buttons" }, uncover, advice?.button, el("button", { onclick: notes.open }, "Add a note here"), first.has_bots && [whatIf, playOn]);
  root.append(el(
    "div", { class: "player" },
    // Whatever changes its height from step to step stands below the buttons, so that they stay under a finger.
    el("div", { class: "main" }, stage, transport, el("div", { class: "scrub" }, scrubber, counter), jumps, told, extras, notes?.node, panel, table),
    el("div", { class: "side" }, advice?.node, scores, chart, log),
  ));

  const link = first.live && openLink({
    url: `/api/sessions/${first.session}/replay`,
    everyMs: 1500,
    seen: () => (isOutdated ? "" : view.seq),
    show: () => show,
    onView: update,
    onAnswer({ problem, message }, sent) {
      refill(panel, problem && el("div", { class: "panel bad" }, message));
      if (problem) notes.giveBack(sent.entry.row.note);
      else go(position + 1);
    },
    onTrouble(message) {
      if (!message) panel.querySelector(".waits")?.remove();
      else if (link.waiting.length) refill(panel, el("div", { class: "panel bad waits" }, `${message} Your note is sent as soon as that is possible.`));
    },
  });

  /** @param {ReplayView} next @param {Arrival} [arrival] */
  function update(next, { fresh, stored } = {}) {
    isOutdated = next.show !== show;
    if (isOutdated) return void writeAddress();
    if (view?.show === show && !supersedes(next, view, fresh) && ["chances", "stakes"].every((part) => view[part] || !next[part])) return void writeAddress();
    const following = view && !stored && position === view.steps.length - 1;
    if (view && Boolean(next.chances) !== Boolean(view.chances)) seriesIndex = 0;
    view = next;
    view.steps.forEach((step, index) => {
      const before = view.steps[index - 1]?.tracks ?? [];
      step.tracks = Object.keys(step.changes).length ? Object.assign([...before], step.changes) : before;
      step.scene = sceneAfter(view.steps[index - 1]?.scene, step.scene_changes);
    });
    board = drawBoard(view.board, view.players);
    if (view.board.places.length) refill(stage, board.node);
    else refill(table, scores); // with no board, the tracks are the table
    scrubber.max = String(view.steps.length - 1);
    [uncover.hidden, uncover.textContent] = [!view.has_secrets, show ? "Hide the cards" : "Show hidden cards"];
    advice?.allow(!view.has_secrets || Boolean(show)); // the options would tell what a hand holds
    drawLog();
    drawChart();
    const kinds = Object.entries(view.marks).filter(([kind]) => view.steps.some((step) => step.marks.includes(kind)));
    refill(jumps, kinds.length > 0 && el("span", { class: "label" }, "Next"), kinds.map(([kind, label]) => el("button", { "data-jump": kind, onclick: () => jumpTo(kind) }, label)));
    keepRoom();
    go(following ? Infinity : position);
  }

  // The tracks and the board's legend are as tall as their fullest step needs, so that nothing below them moves.
  function keepRoom() {
    const fullest = (size) => view.steps.reduce((best, step) => (size(step.scene) > size(best.scene) ? step : best));
    for (const node of [stage, scores]) node.style.minHeight = "";
    board.show(fullest(({ tokens, closed }) => tokens.filter((place) => place === null).length + closed.length));
    refill(scores, drawTracks(view, fullest(({ piles, remarks }) => 8 * piles.flatMap(([, , cards]) => [0, ...cards]).length + remarks.join("").length)), drawChances());
    for (const node of [stage, scores]) node.style.minHeight = `${node.offsetHeight}px`;
  }

  function drawLog() {
    const groups = [];
    lines = view.steps.map((step, index) => {
      if (step.round !== view.steps[index - 1]?.round) {
        if (!groups.length || groups.at(-1).childElementCount > LOG_CHUNK) groups.push(el("section", {}));
        groups.at(-1).append(el("h4", { "data-step": index }, step.round ? `Round ${step.round}` : "Set-up", view.stale.includes(step.round) && el("small", {}, "stale")));
      }
      const colour = view.players[step.seat]?.colour ?? "transparent";
      return groups.at(-1).appendChild(el("p", { "data-step": index, style: `border-color:${colour}` }, step.text, remarks(step)));
    });
    refill(log, groups);
  }

  /** @param {Step} step */
  function remarks(step) {
    const photo = step.photo && el("img", { class: "photo", src: step.photo, alt: "The note's photo", loading: "lazy" });
    return [step.note && el("span", { class: "note" }, step.note, photo), step.finding && el("span", { class: "finding" }, step.finding)];
  }

  function drawChart() {
    const all = seriesOf(view);
    timeline = drawTimeline(view, all[seriesIndex] ?? { label: "The game", format: () => "", points: () => [] }, go);
    const tab = (series, index) => el("button", { class: "quiet", "aria-pressed": String(index === seriesIndex), onclick: () => ((seriesIndex = index), drawChart()) }, series.label);
    refill(chart, el("div", { class: "buttons tabs" }, all.map(tab)), timeline.node, view.stakes && drawStrip(view, showMoment));
    playOn.href = `/play?session=${view.session}&step=${position}`;
    timeline.show(position);
  }

  function showMoment(step) {
    go(step);
    if (advice?.node.hidden) advice.toggle();
    if (stage.getBoundingClientRect().top < 0) stage.scrollIntoView({ behavior: "smooth", block: "center" }); // on a phone it is far above
  }

  function go(wanted) {
    position = Math.max(0, Math.min(view.steps.length - 1, wanted));
    const step = view.steps[position];
    board.show(step);
    retouch(scores, drawTracks(view, step, view.steps[position - 1]), drawChances());
    const hands = step.shown.filter(([, dice, card, faces]) => dice.length || card || faces.length).map(([seat, dice, card, faces]) =>
      el("span", { class: "hand" }, chip(view.players[seat]), [...dice, ...faces].map(dieFace), card && el("span", { class: "card" }, card)));
    refill(told, hands.length > 0 && el("div", { class: "hands" }, hands), el("p", {}, el("b", {}, step.round ? `Round ${step.round}: ` : "Set-up: "), step.text, remarks(step)));
    scrubber.value = root.dataset.step = String(position);
    counter.textContent = `${position} / ${view.steps.length - 1}`;
    whatIf.href = `/lab?view=what-if&session=${view.session}&step=${position}`;
    timeline.show(position);
    advice?.show();
    current?.removeAttribute("aria-current");
    current = lines[position];
    current.setAttribute("aria-current", "step");
    log.scrollTop += current.getBoundingClientRect().top - log.getBoundingClientRect().top - log.clientHeight / 3;
    writeAddress();
  }

  function drawChances() {
    const [from, shares] = view.chances?.findLast(([step]) => step <= position) ?? [];
    if (!shares) return null;
    const percent = (share) => `${Math.round(share * 100)}%`;
    const nobody = 1 - shares.reduce((sum, share) => sum + share);
    return el(
      "p", { class: "chances" },
      el("span", { class: "label" }, `Chance to win ${from === position ? "at this step" : `as of step ${from}`} (simulated): `),
      shares.map((share, seat) => el("span", {}, `${view.players[seat].name} `, el("b", {}, percent(share)), " ")),
      nobody >= 0.005 && el("span", {}, "No winner ", el("b", {}, percent(nobody))),
    );
  }

  function writeAddress() {
    const address = new URL(location.href);
    if (!view.live || addressTimer || address.searchParams.get("step") === String(position)) return;
    address.searchParams.set("step", String(position));
    history.replaceState(history.state, "", address);
    addressTimer = setTimeout(() => ((addressTimer = null), writeAddress()), ADDRESS_MS);
  }

  // By turn or round, the replay stops on the last step of each.
  function neighbour(by, direction) {
    let index = position + direction;
    while (by !== "step" && index > 0 && index < view.steps.length - 1 && view.steps[index][by] === view.steps[index + 1][by]) index += direction;
    return index;
  }

  function jumpTo(kind) {
    const has = (step) => step.marks.includes(kind);
    const ahead = view.steps.findIndex((step, index) => index > position && has(step));
    go(ahead >= 0 ? ahead : view.steps.findIndex(has));
  }

  function schedule() {
    clearInterval(autoplay);
    autoplay = setInterval(() => {
      go(neighbour(unit, 1));
      if (position === view.steps.length - 1) togglePlay();
    }, STEP_MS / Number(speed.value));
  }

  function togglePlay() {
    if (autoplay) autoplay = void clearInterval(autoplay);
    else {
      go(position === view.steps.length - 1 ? 0 : neighbour(unit, 1));
      schedule();
    }
    refill(play, autoplay ? pauseIcon : playIcon);
  }

  function sendNote(row, photo) {
    const target = view.steps.slice(position + 1).find((step) => step.key)?.key;
    const isPlay = (step) => step.key && step.action !== "note";
    const unrecorded = view.steps.slice(view.steps.slice(0, position + 1).findLastIndex(isPlay) + 1, position + 1).filter((step) => !step.key).length;
    const cells = { ...row.cells, ...(unrecorded && { after_steps: String(unrecorded) }) };
    link.send({ row: { ...row, cells, round: view.steps[position].round || null }, ...(target && { kind: "insert", target }) }, { seen: null, photo });
  }

  const stopKeys = onShortcut((event, target) => {
    const by = event.shiftKey ? "turn" : unit;
    const actions = {
      ArrowLeft: () => go(neighbour(by, -1)), ArrowRight: () => go(neighbour(by, 1)),
      ArrowUp: () => go(neighbour("round", -1)), ArrowDown: () => go(neighbour("round", 1)),
      Home: () => go(0), End: () => go(Infinity), w: advice?.toggle,
      " ": !target.matches?.("button, a, summary") && togglePlay,
    };
    return actions[event.key] && (actions[event.key](), true);
  });

  const stopGuarding = guardAgainstDoubleTaps(root);
  let width = root.clientWidth;
  new ResizeObserver(() => requestAnimationFrame(() => root.isConnected && root.clientWidth !== width && ((width = root.clientWidth), keepRoom(), go(position)))).observe(root);
  update(first);
  if (first.autoplay) togglePlay();
  return {
    update,
    go,
    stop() {
      if (link) link.stop();
      stopKeys();
      stopGuarding();
      advice?.stop();
      clearInterval(autoplay);
      clearTimeout(addressTimer);
    },
  };
}
