// Streamlit makes every chart pan, so a finger on one can't scroll the page and a tap only hovers.
// With touches kept from Plotly, the browser scrolls, and turns a tap into a click.
if (!window.playtraceTouch) {
  window.playtraceTouch = (event) => event.target.closest?.(".draglayer") && event.stopPropagation();
  document.addEventListener("touchstart", window.playtraceTouch, true);
}
