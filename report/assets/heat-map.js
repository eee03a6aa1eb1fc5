// A grid of coloured, numbered cells.

// From light to dark, so that the order survives colour blindness and grey print.
const HEAT = [
  [255, 247, 214],
  [190, 226, 200],
  [105, 184, 200],
  [36, 124, 178],
  [16, 68, 124],
];

function heatColour(share) {
  const position = share * (HEAT.length - 1);
  const index = Math.min(Math.floor(position), HEAT.length - 2);
  const mix = (from, channel) =>
    Math.round(from + (HEAT[index + 1][channel] - from) * (position - index));
  return `rgb(${HEAT[index].map(mix)})`;
}

function drawHeatCells(
  { ctx: context, chartArea: area, scales },
  { columns, rows, cells, measure },
  [least, most],
) {
  const width = area.width / columns.length;
  const height = area.height / rows.length;
  const hundredths = HUNDREDTHS.includes(measure.unit);
  const warp = spansDecades(measure.unit, least, most) ? Math.log : (value) => value;
  for (const { x, y, value, marked, selected } of cells) {
    const [middleX, middleY] = [scales.x.getPixelForValue(x), scales.y.getPixelForValue(y)];
    const share = most > least ? (warp(value) - warp(least)) / (warp(most) - warp(least)) : 0.5;
    context.fillStyle = isNumber(value) ? heatColour(share) : theme.grid;
    context.fillRect(middleX - width / 2 + 0.5, middleY - height / 2 + 0.5, width - 1, height - 1);
    if (selected) {
      Object.assign(context, { strokeStyle: ORANGE, lineWidth: 3 });
      context.strokeRect(middleX - width / 2 + 2, middleY - height / 2 + 2, width - 4, height - 4);
    }

    const colour = share > 0.62 ? "white" : LIGHT.ink;
    const style = { colour: isNumber(value) ? colour : theme.ink, align: "center" };
    const text = !isNumber(value)
      ? "×"
      : hundredths
        ? (100 * value).toFixed(measure.decimals ?? 1)
        : formatValue(value, measure.unit);
    const fits = 6.5 * text.length < width;
    drawText(context, fits ? text : "", middleX, middleY - (marked ? 6 : 0), style);
    drawText(context, marked ? "✓" : "", middleX, middleY + (fits ? 8 : 0), style);
  }
}

function drawHeatScale({ ctx: context, chartArea: area }, unit, [least, most]) {
  const gradient = context.createLinearGradient(0, area.bottom, 0, area.top);
  HEAT.forEach((colour, index) =>
    gradient.addColorStop(index / (HEAT.length - 1), `rgb(${colour})`),
  );
  context.fillStyle = gradient;
  context.fillRect(area.right + 14, area.top, 10, area.height);
  drawText(context, formatValue(most, unit), area.right + 29, area.top, { baseline: "top" });
  drawText(context, formatValue(least, unit), area.right + 29, area.bottom, { baseline: "bottom" });
}

/** A cell is `{ x, y, value, marked, selected, label, row }`, where x and y index `columns` and `rows`. */
function heatMap(spec) {
  const { title, columnTitle, rowTitle, columns, rows, cells, measure, onPick } = spec;
  const range = extent(cells.map(({ value }) => value));
  const callbacks = {
    title: ([{ raw }]) => wrapWords(raw.label, 60),
    label: ({ raw }) =>
      isNumber(raw.value) ? `${measure.title} ${formatValue(raw.value, measure.unit)}` : "No value",
  };
  const options = {
    parsing: false,
    interaction: { mode: "nearest", intersect: false },
    onClick: pickHandler(onPick, [{ points: cells }]),
    layout: { padding: { right: 84 } },
    scales: { x: categoryScale(columnTitle, columns), y: categoryScale(rowTitle, rows) },
    plugins: {
      ...headingOptions(spec),
      legend: { display: false },
      tooltip: { displayColors: false, callbacks },
    },
  };
  const beforeDatasetsDraw = (chart) => {
    drawHeatCells(chart, spec, range);
    if (range[0] < range[1]) {
      drawHeatScale(chart, measure.unit, range);
    }
  };
  const data = { datasets: [{ data: cells, pointRadius: 0, pointHoverRadius: 0 }] };
  const config = { type: "scatter", data, options, plugins: [{ id: "heat", beforeDatasetsDraw }] };
  const savedRows = () => [
    [rowTitle, columnTitle, savedHeading(measure), "meets_goal", "design"],
    ...cells.map(({ x, y, value, marked, label }) => {
      return [rows[y], columns[x], value, Number(marked), label];
    }),
  ];
  const height = Math.max(260, 140 + (rows.length > 16 ? 24 : 38) * rows.length);
  return chartFigure(title, height, config, spec.savedRows ?? savedRows);
}
