// Draws a chart from a description like `Chart` of page.hpp. The study's own charts add to it:
// `subtitle`, `guides` and `onPick`; `min`, `max` and `ticks` on an axis; `colour`, `symbol` and
// `style` on a series; and `label` and `row` on a point.

// Each of the colours also has its own symbol.
const SYMBOLS = [
  "circle",
  "rect",
  "triangle",
  "rectRot",
  "crossRot",
  "rectRounded",
  "star",
  "cross",
];

Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false });
// Twice the screen's resolution at least, so that a saved picture is sharp on a slide.
Chart.defaults.devicePixelRatio = Math.max(2, window.devicePixelRatio);
Chart.defaults.font.family = FONT;

function wrapWords(text, width) {
  return text ? text.match(new RegExp(`\\S.{0,${width}}(?=\\s|$)|\\S+`, "g")) : [];
}

/** The title is drawn inside the picture, so that a saved one says what it shows. */
function headingOptions({ title, subtitle }) {
  const heading = { display: true, align: "start" };
  // Chart.js would squeeze a long line into a narrow chart.
  const fitted = (text, letterPixels) => (context) =>
    wrapWords(text, Math.max(10, Math.floor(context.chart.width / letterPixels)));
  return {
    title: {
      ...heading,
      text: fitted(title, 8.6),
      color: theme.ink,
      font: { size: 14 },
      padding: { top: 2, bottom: 2 },
    },
    subtitle: {
      ...heading,
      text: fitted(subtitle, 6.4),
      font: { size: 11 },
      padding: { bottom: 10 },
    },
  };
}

/** Gives each series a colour and a symbol. An overlay shares those of its base. */
function styleSeries(series) {
  const bases = series.filter(({ overlays }) => !overlays);
  return series.map((one) => {
    const index = Math.max(
      0,
      bases.findIndex((base) => base === one || base.name === one.overlays),
    );
    const dashes = index < COLOURS.length ? [] : [6, 3];
    return {
      colour: COLOURS[index % COLOURS.length],
      symbol: SYMBOLS[index % SYMBOLS.length],
      dashes,
      ...one,
    };
  });
}

function toDataset({ name, mark, points, colour, symbol, dashes, overlays, style }) {
  const dataset = { label: name, data: points, borderColor: colour, backgroundColor: colour };
  if (mark === "bar") {
    const fill = overlays ? { backgroundColor: `${colour}33`, borderWidth: 1.5 } : {};
    return { ...dataset, type: "bar", order: 2, maxBarThickness: 56, pointStyle: "rect", ...fill };
  }
  const radius = mark === "marker" ? 4.5 : points.length > 30 ? 1.5 : 3;
  return {
    ...dataset,
    type: "line",
    order: mark === "line" ? 1 : 0,
    showLine: mark === "line",
    borderWidth: mark === "line" ? 2 : 1.5,
    borderDash: overlays ? [3, 3] : dashes,
    backgroundColor: overlays ? theme.paper : colour,
    pointStyle: symbol,
    pointRadius: radius,
    pointHoverRadius: radius + 2,
    ...style,
  };
}

/** Moves a marker that overlays one of several bars from the group's middle on to its bar. */
function overlayPlugin(series) {
  return {
    id: "overlays",
    afterUpdate(chart) {
      series.forEach(({ overlays, mark, points }, index) => {
        const base = series.findIndex((other) => other.name === overlays && other.mark === "bar");
        if (mark === "marker" && base >= 0) {
          chart.getDatasetMeta(index).data.forEach((marker, at) => {
            const bar = series[base].points.findIndex(({ x }) => x === points[at].x);
            marker.x = chart.getDatasetMeta(base).data[bar]?.x ?? marker.x;
          });
        }
      });
    },
  };
}

function legendOptions(series) {
  const filter = ({ datasetIndex }) => series[datasetIndex].name !== "";
  const sort = (a, b) => a.datasetIndex - b.datasetIndex;
  const labels = {
    usePointStyle: true,
    boxWidth: 7,
    boxHeight: 7,
    color: theme.ink,
    font: { size: 11 },
    filter,
    sort,
  };
  // An overlay without a name has no entry of its own, and comes and goes with its base.
  const onClick = (event, { datasetIndex, hidden }, { chart }) => {
    series.forEach(({ name, overlays }, index) => {
      if (index === datasetIndex || (name === "" && overlays === series[datasetIndex].name)) {
        chart.setDatasetVisibility(index, hidden);
      }
    });
    chart.update();
  };
  return {
    onClick,
    display: series.filter(({ name }) => name).length > 1,
    position: "bottom",
    labels,
  };
}

/** The heading of a saved column, whose values are fractions or in SI units. */
function savedHeading({ title, unit }) {
  return unit ? `${title} (${HUNDREDTHS.includes(unit) ? "fraction" : unit})` : title;
}

/** What saved data describes: the swept keys, or else the study. */
const savedDesign = (settings) => settings || document.querySelector("h1").textContent;

function pickHandler(onPick, series) {
  return (event, [hit]) => {
    const row = hit && series[hit.datasetIndex].points[hit.index].row;
    if (isNumber(row)) {
      // Picking destroys the chart, which is still handling the click.
      setTimeout(() => onPick(row));
    }
  };
}

function plot(spec) {
  const { title, x, y, categories = [], guides = [], onPick } = spec;
  const series = styleSeries(spec.series);
  const points = series.flatMap((one) => one.points);
  const hasBars = series.some(({ mark }) => mark === "bar");
  const place = (point) => categories[point.x] ?? point.x;
  const describe = ({ raw: point, dataset }) => {
    const interval = isNumber(point.low)
      ? ` (${formatValue(point.low, y.unit)} to ${formatValue(point.high, y.unit)})`
      : "";
    return `${dataset.label} ${formatValue(point.y, y.unit)}${interval}`;
  };
  const heading = ([{ raw: point }]) => [
    ...wrapWords(point.label, 60),
    `${x.title}: ${formatValue(place(point), x.unit)}`,
  ];
  const heights = [
    ...points.flatMap((point) => [point.y, point.low, point.high]),
    ...guides.map((guide) => guide.y),
  ];
  const places = points.map((point) => point.x);
  const options = {
    parsing: false,
    interaction: { mode: "nearest", intersect: false },
    onClick: pickHandler(onPick, series),
    scales: {
      x: categories.length ? categoryScale(x.title, categories) : numberScale(x, places),
      y: numberScale(y, heights, hasBars),
    },
    plugins: {
      ...headingOptions(spec),
      legend: legendOptions(series),
      tooltip: {
        filter: (item, index) => index === 0,
        callbacks: { title: heading, label: describe },
      },
    },
  };
  const config = {
    type: hasBars ? "bar" : "scatter",
    data: { labels: categories, datasets: series.map(toDataset) },
    options,
    plugins: [intervalPlugin(series), guidePlugin(guides), overlayPlugin(series)],
  };
  return chartFigure(title, 400, config, () => [
    ["series", savedHeading(x), savedHeading(y), "low", "high", "design"],
    ...series
      .filter(({ name }) => name)
      .flatMap(({ name, points }) =>
        points.map(({ y: value, low, high, ...point }) => {
          return [name, place(point), value, low, high, savedDesign(point.label ?? spec.subtitle)];
        }),
      ),
  ]);
}

/** Horizontal stacks: a series has `values`, one a category, and `labels` follow the stacks. */
function stackedBars(spec) {
  const { title, axis, categories, series, labels } = spec;
  const totals = categories.map((_, index) =>
    series.reduce((sum, { values }) => sum + values[index], 0),
  );
  const options = {
    indexAxis: "y",
    layout: { padding: { right: 12 + 6.5 * extent(labels.map(({ length }) => length))[1] } },
    scales: {
      x: { ...numberScale(axis, totals, true), stacked: true },
      y: { ...categoryScale("", categories), stacked: true },
    },
    plugins: {
      ...headingOptions(spec),
      legend: legendOptions(series),
      tooltip: {
        callbacks: {
          label: ({ dataset, raw }) => `${dataset.label} ${formatValue(raw, axis.unit)}`,
        },
      },
    },
  };
  const datasets = series.map(({ name, values, colour }) => ({
    label: name,
    data: values,
    backgroundColor: colour,
    maxBarThickness: 30,
    pointStyle: "rect",
  }));
  const config = {
    type: "bar",
    data: { labels: categories, datasets },
    options,
    plugins: [barLabelPlugin(labels)],
  };
  return chartFigure(title, 360, config, () => [
    ["name", ...series.map(({ name }) => savedHeading({ title: name, unit: axis.unit })), "design"],
    ...categories.map((category, index) => [
      category,
      ...series.map(({ values }) => values[index]),
      savedDesign(spec.subtitle),
    ]),
  ]);
}
