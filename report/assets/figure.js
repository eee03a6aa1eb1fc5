// Puts charts in the page. Drawing takes most of the time that a page needs to open, so a chart
// waits until it is near the window or the page is printed.

const undrawn = new Map();

function drawCharts(isWanted) {
  for (const [canvas, config] of undrawn) {
    if (!canvas.isConnected) {
      undrawn.delete(canvas);
    } else if (isWanted(canvas.parentNode.getBoundingClientRect())) {
      undrawn.delete(canvas);
      new Chart(canvas, config);
    }
  }
}

function drawNearCharts() {
  const margin = innerHeight / 3;
  drawCharts(({ top, bottom }) => top < innerHeight + margin && bottom > -margin);
}

addEventListener("scroll", drawNearCharts);
addEventListener("resize", drawNearCharts);
addEventListener("beforeprint", () => {
  applyTheme(true);
  drawCharts(() => true);
});
addEventListener("afterprint", () => applyTheme(false));

/** A chart's frame, with the buttons that save it. `config` is Chart.js's. */
function chartFigure(title, height, config, dataRows) {
  const canvas = element("canvas", { role: "img", ariaLabel: title });
  const plot = element("div", { className: "plot", style: `height: ${height}px` }, canvas);
  // Chart.js takes its size from the document, which the caller has yet to put the figure in.
  undrawn.set(canvas, { ...config, plugins: [paperPlugin, ...config.plugins] });
  queueMicrotask(drawNearCharts);
  const saving = [
    button("Save picture", () => savePicture(title, canvas)),
    button("Save data", () => saveCsv(title, dataRows())),
  ];
  return element("figure", {}, plot, element("figcaption", {}, ...saving));
}

const chartRow = (...figures) => element("div", { className: "charts" }, ...figures);
