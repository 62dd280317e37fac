// Under the timeline: a bar for each choice, as tall as its stakes, and the moments that decided the game.

import { el, svg } from "../shared/dom.js";

const LEAST_TOP = 0.2; // so that small stakes look small

/** @param {ReplayView} view @param {(step: number) => void} onMoment */
export function drawStrip(view, onMoment) {
  const { steps, deciding, left_out } = view.stakes;
  if (!steps.length) return el("p", { class: "label" }, "Nobody had a choice in this session, as far as the log shows.");
  const last = Math.max(1, view.steps.length - 1);
  const top = Math.max(LEAST_TOP, ...steps.map(([, , stakes]) => stakes));
  const bars = steps.map(([step, seat, stakes]) => svg("path", { stroke: view.players[seat].colour, d: `M${(1000 * step) / last} 100v${-4 - (96 * stakes) / top}` }));
  const jump = (event) => {
    const box = plot.getBoundingClientRect();
    const at = (last * (event.clientX - box.left)) / box.width;
    onMoment(steps.reduce((near, other) => (Math.abs(other[0] - at) < Math.abs(near[0] - at) ? other : near))[0]);
  };
  const plot = el(
    "div", { class: "plot", onclick: jump },
    svg("svg", { viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img", "aria-label": "The stakes of each choice" }, bars),
    el("span", { class: "high" }, `${Math.round(top * 100)} points`),
  );
  const moments = deciding.map(([step, words]) => el("button", { "data-moment": step, onclick: () => onMoment(step) }, el("b", {}, `Round ${view.steps[step].round}: `), words));
  return el(
    "div", { class: "strip" },
    plot,
    el("div", { class: "label axis" }, `Where the choices mattered (simulated)${left_out ? `. ${left_out} steps of this long session were left out.` : ""}`),
    el("span", { class: "label" }, deciding.length ? "The moments that decided it, in points of the chance to win" : "No one choice made much difference."),
    moments,
  );
}
