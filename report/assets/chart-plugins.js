// What the charts draw beyond Chart.js's own marks.

function drawText(context, text, x, y, style = {}) {
  const { colour = theme.ink, align = "left", baseline = "middle" } = style;
  Object.assign(context, {
    fillStyle: colour,
    textAlign: align,
    textBaseline: baseline,
    font: `11px ${FONT}`,
  });
  context.fillText(text, x, y);
}

function drawLine(context, ...corners) {
  context.beginPath();
  corners.forEach(([x, y]) => context.lineTo(x, y));
  context.stroke();
}

function withinPlot({ ctx: context, chartArea: area }, draw) {
  context.save();
  context.beginPath();
  context.rect(area.left, area.top, area.width, area.height);
  context.clip();
  draw(context);
  context.restore();
}

/** A saved picture is opaque. */
const paperPlugin = {
  id: "paper",
  beforeDraw({ ctx: context, width, height }) {
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, width, height);
  },
};

/** Bands along lines, and whiskers on bars and markers. */
function intervalPlugin(series) {
  const drawEach = (chart, wanted, draw) =>
    withinPlot(chart, (context) =>
      series.forEach(({ mark, points, colour }, index) => {
        if (wanted(mark) && chart.isDatasetVisible(index)) {
          const marks = chart.getDatasetMeta(index).data;
          const pixel = (value) => chart.scales.y.getPixelForValue(value);
          const spans = points.flatMap(({ low, high }, at) =>
            isNumber(low) && isNumber(high)
              ? [{ x: marks[at].x, low: pixel(low), high: pixel(high) }]
              : [],
          );
          draw(context, spans, mark === "bar" ? theme.ink : colour);
        }
      }),
    );
  // Fainter where many bands overlap.
  const opacity = series.filter(({ mark }) => mark === "line").length > 3 ? "14" : "22";
  const drawBand = (context, spans, colour) => {
    context.beginPath();
    spans.forEach(({ x, low }) => context.lineTo(x, low));
    [...spans].reverse().forEach(({ x, high }) => context.lineTo(x, high));
    context.fillStyle = colour + opacity;
    context.fill();
  };
  const drawWhiskers = (context, spans, colour) => {
    Object.assign(context, { strokeStyle: colour, lineWidth: 1 });
    for (const { x, low, high } of spans) {
      drawLine(
        context,
        [x - 3, low],
        [x + 3, low],
        [x, low],
        [x, high],
        [x - 3, high],
        [x + 3, high],
      );
    }
  };
  return {
    id: "intervals",
    beforeDatasetsDraw: (chart) => drawEach(chart, (mark) => mark === "line", drawBand),
    afterDatasetsDraw: (chart) => drawEach(chart, (mark) => mark !== "line", drawWhiskers),
  };
}

/**
 * Dashed lines across the plot: `{ x or y, label, colour }`. Each has its label at another height.
 * One with a `curve`, the index of a series, is hidden with that.
 */
function guidePlugin(guides) {
  const draw = (context, { chartArea: area, scales }, guide, index) => {
    const { x, y, label, colour = theme.muted } = guide;
    Object.assign(context, { strokeStyle: colour, lineWidth: 1.2 });
    context.setLineDash([5, 4]);
    if (isNumber(x)) {
      const pixel = scales.x.getPixelForValue(x);
      const side = pixel > area.left + area.width / 2 ? -1 : 1;
      drawLine(context, [pixel, area.top], [pixel, area.bottom]);
      drawText(context, label, pixel + 5 * side, area.bottom - 8 - 14 * index, {
        colour,
        align: side > 0 ? "left" : "right",
      });
    } else {
      const pixel = scales.y.getPixelForValue(y);
      drawLine(context, [area.left, pixel], [area.right, pixel]);
      drawText(context, label, area.right - 4, pixel + 10, { colour, align: "right" });
    }
  };
  return {
    id: "guides",
    afterDatasetsDraw: (chart) =>
      withinPlot(chart, (context) =>
        guides
          .filter(({ curve }) => curve === undefined || chart.isDatasetVisible(curve))
          .forEach((guide, index) => draw(context, chart, guide, index)),
      ),
  };
}

/** Writes a label after the end of each stack of horizontal bars. */
function barLabelPlugin(labels) {
  return {
    id: "barLabels",
    afterDatasetsDraw(chart) {
      const stacks = chart.getSortedVisibleDatasetMetas();
      labels.forEach((label, index) => {
        const end = Math.max(chart.chartArea.left, ...stacks.map((meta) => meta.data[index].x));
        drawText(chart.ctx, label, end + 6, chart.scales.y.getPixelForValue(index));
      });
    },
  };
}
