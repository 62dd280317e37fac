// Brings the HTML report to life from the data that is embedded in it.

import { el } from "../shared/dom.js";
import { mountPlayer } from "./player.js";

const report = JSON.parse(document.getElementById("data").textContent);
const player = mountPlayer(document.getElementById("replay"), report.replay);
const placed = [...report.figures.map((figure) => ["charts", figure]), ...Object.entries(report.examined).map(([key, figure]) => [`examined-${key}`, figure])];
const holders = placed.map(([id, { layout }]) => document.getElementById(id).appendChild(el("div", { style: `min-height:${layout.height}px` })));

// One at a time, so that a report with many charts answers while they are drawn.
for (const [index, [, figure]] of placed.entries()) {
  await new Promise((done) => setTimeout(done));
  figure.layout.font = { color: getComputedStyle(document.body).color };
  const chart = await Plotly.newPlot(holders[index], figure.data, figure.layout, { responsive: true, displayModeBar: false });
  chart.on("plotly_click", ({ points: [point] }) => {
    if (!point.customdata) return;
    player.go(point.customdata[0]);
    document.getElementById("replay").scrollIntoView({ behavior: "smooth" });
  });
}
