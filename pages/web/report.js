// Brings the HTML report to life from the data that is embedded in it.

const report = JSON.parse(document.getElementById("data").textContent);
const player = mountPlayer(document.getElementById("replay"), report.replay);
const holders = report.figures.map(() => document.getElementById("charts").appendChild(el("div", {})));
report.figures.forEach(async (figure, index) => {
  figure.layout.font = { color: getComputedStyle(document.body).color };
  const chart = await Plotly.newPlot(holders[index], figure.data, figure.layout, { responsive: true, displayModeBar: false });
  chart.on("plotly_click", ({ points: [point] }) => {
    if (!point.customdata) return;
    player.go(point.customdata[0]);
    document.getElementById("replay").scrollIntoView({ behavior: "smooth" });
  });
});
