// One series for each player along the steps, with a cursor that follows the replay.

import { el, svg } from "../shared/dom.js";

/** @param {ReplayView} view @param {Series} series @param {(step: number) => void} onStep */
export function drawTimeline(view, series, onStep) {
  const last = Math.max(1, view.steps.length - 1);
  const points = series.points();
  const values = points.flat().map(([, value]) => value);
  const [low, high] = series.range ?? values.reduce(([least, most], value) => [Math.min(least, value), Math.max(most, value)], [0, 1]);
  const x = (step) => (1000 * step) / last;
  const y = (value, seat) => 92 - (84 * (value - low)) / (high - low) + (seat - points.length / 2) * 1.4; // so that equal lines all show
  const lines = points.map((line, seat) => {
    const path = line.map(([step, value], index) => (!index ? `M${x(step)} ${y(value, seat)}` : series.smooth ? `L${x(step)} ${y(value, seat)}` : `H${x(step)}V${y(value, seat)}`));
    return line.length > 0 && svg("path", { class: "line", stroke: series.ofTable ? "currentColor" : view.players[seat].colour, d: `${path.join("")}H1000` });
  });
  const starts = view.steps.flatMap((step, index) => (step.round !== view.steps[index - 1]?.round ? [[step.round, index]] : []));
  const stale = new Set(view.stale);
  const bands = svg("g", { class: "stale" }, svg("path", { d: starts.map(([round, start], at) => (stale.has(round) ? `M${x(start)} 0V100H${x(starts[at + 1]?.[1] ?? last)}V0Z` : "")).join("") }));
  const ticks = (kind) => svg("path", { class: `tick ${kind}`, d: view.steps.map((step, index) => (step.marks.includes(kind) ? `M${x(index)} 100v-7` : "")).join("") });
  const changed = view.steps.flatMap((step, index) => (step.marks.includes("change") ? [index] : []));
  const changes = svg("path", { class: "change", d: changed.map((index) => `M${x(index)} 0V100`).join("") });
  const every = Math.ceil(starts.length / 10);
  const labels = starts.filter(([round]) => round && round % every === 0).map(([round, start]) => el("span", { style: `left:${x(start) / 10}%` }, String(round)));
  const cursor = el("div", { class: "cursor" });
  const jump = (event) => {
    const box = plot.getBoundingClientRect();
    onStep(Math.round((last * (event.clientX - box.left)) / box.width));
  };
  const plot = el(
    "div", { class: "plot", onclick: jump, onpointermove: (event) => event.buttons && jump(event) },
    svg("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img", "aria-label": `${series.label} by round` }, bands, lines, changes, ticks("note"), ticks("finding")),
    el("span", { class: "high" }, series.format(high)), el("span", { class: "low" }, series.format(low)), cursor,
  );
  const caption = ["Round", view.stale.length && "Stale rounds are shaded", changed.length && "A rule changes at a dashed line"].filter(Boolean).join(". ");
  return {
    node: el("div", { class: "timeline" }, plot, el("div", { class: "rounds" }, labels), el("div", { class: "label axis" }, caption)),
    show: (step) => (cursor.style.transform = `translateX(${x(step) / 10}%)`),
  };
}

/** @param {ReplayView} view @returns {Series[]} */
export function seriesOf(view) {
  /** @param {(step: Step) => number} read */
  const changes = (read) => view.steps.flatMap((step, index) => (read(step) !== undefined && (!index || read(step) !== read(view.steps[index - 1])) ? [[index, read(step)]] : []));
  /** @type {Series[]} */
  const all = [
    ...view.tracks.map((label, track) => ({ label, format: String, points: () => view.players.map((_, seat) => changes((step) => step.tracks[seat]?.[track])) })),
    ...view.table_tracks.map((label, track) => ({ label, format: String, ofTable: true, points: () => [changes((step) => step.table[track])] })),
  ].filter(({ label }) => label);
  if (view.chances) {
    const points = () => view.players.map((_, seat) => view.chances.map(([step, shares]) => [step, shares[seat]]));
    all.unshift({ label: "Chance to win (simulated)", format: (share) => `${share * 100}%`, range: [0, 1], smooth: true, points });
  }
  return all;
}
