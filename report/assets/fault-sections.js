// The sections on what faults cost.

const gridVoltage = (study) => (row) =>
  study.searched(row) ? null : study.result(row, "voltage_v");
const gridSweep = (study, { rows }) =>
  study.sweepOf.get(rows.find((row) => study.feasible(row) && !study.searched(row)));

/** Accuracy over its whole range, and beside it the losses that are near the goal. */
function faultCharts(
  { study, pick },
  slice,
  x,
  xOf,
  annotate = (series) => ({ series, guides: [] }),
) {
  const allowed = study.details[study.selected].safe_loss;
  const chart = (title, measure, range, guide) => {
    const { series, guides } = annotate(curveSeries(study, slice, xOf, measure));
    const y = { ...study.figures[measure], ...range };
    return plot({
      title,
      subtitle: slice.held,
      x,
      y,
      series,
      guides: [...guides, guide],
      onPick: pick,
    });
  };
  const span = Math.max(allowed, 0.002);
  return chartRow(
    chart(`Accuracy against ${x.title.toLowerCase()}`, judgedAccuracy(study), {}, goalGuide(study)),
    chart(
      "The loss, close up",
      "loss",
      { min: -span, max: 5 * span },
      { y: allowed, label: "allowed loss" },
    ),
  );
}

/** Rings each curve's lowest safe voltage, and rules lines at the selected one's. */
function markSafeVoltages(study, slice, lines) {
  const safe = slice.curves.map((curve) => gridSweep(study, curve)?.safe_v ?? null);
  const series = lines.map((line, index) => ({
    ...line,
    name: `${line.name} (${safe[index] === null ? "never safe" : `${safe[index]} V`})`,
  }));
  const style = {
    backgroundColor: "transparent",
    clip: 10,
    pointRadius: 8,
    pointHoverRadius: 8,
    borderWidth: 2,
  };
  const rings = series.map(({ name, points }, index) => {
    const ringed = points
      .filter(({ x }) => x === safe[index])
      .map((point) => ({ ...point, low: null }));
    return { name: "", overlays: name, mark: "marker", symbol: "circle", style, points: ringed };
  });
  const selected = slice.curves.findIndex((curve) => curve.selected);
  const { safe_v: estimated, high_v: sure } = gridSweep(study, slice.curves[selected]) ?? {};
  const guides = [
    { x: estimated === sure ? null : estimated, label: `safe from ${estimated} V` },
    { x: sure, label: `surely safe from ${sure} V` },
  ].map((guide) => ({ ...guide, colour: COLOURS[selected], curve: selected }));
  return { series: [...series, ...rings], guides: guides.filter(({ x }) => isNumber(x)) };
}

const voltageSection = {
  title: "Voltage",
  applies: (study) => study.sweeps.some(({ points }) => points.length > 1),
  draw(view) {
    const { study } = view;
    const slice = compare(view, VOLTAGE_KEY);
    return [
      note(
        "Bands are 95% intervals. A ring and the legend give each curve's lowest safe voltage, from which faults " +
          "cost no more than the allowed loss. It is surely safe where the whole band is within that loss.",
      ),
      note(
        study.complete ? "" : "The safe voltages may change, as only the finished points count.",
      ),
      faultCharts(view, slice, study.figures.voltage_v, gridVoltage(study), (lines) =>
        markSafeVoltages(study, slice, lines),
      ),
    ];
  },
};

const errorRateSection = {
  title: "Error rate",
  applies: (study) => study.varies(RATE_KEY) && study.has("accuracy"),
  draw(view) {
    const x = { title: "Bit-error rate", unit: "per bit read", logarithmic: true };
    return [
      note("Bands are 95% intervals. A rate of zero has no place on the axis; the table has it."),
      faultCharts(view, compare(view, RATE_KEY), x, (row) => view.study.result(row, "ber") || null),
    ];
  },
};

const searchSection = {
  title: "Voltage found",
  applies: (study) => study.variedKeys.length > 0 && study.rows.some((row) => study.searched(row)),
  draw(view) {
    const { study, choose } = view;
    const key = choose("Against", keysFavouring(study, "model.bits"));
    const slice = compare(view, key);
    const chart = (measure, title, mark) => keyPlot(view, key, slice, measure, { title, mark });
    const mark = study.values.get(key).some((value) => Number.isNaN(Number(value)))
      ? "marker"
      : undefined;
    return [
      note(
        "Each design runs at the voltage that its search found for the goal. That need not be its lowest safe " +
          "voltage in vmin.csv, which counts only what faults cost.",
      ),
      chartRow(
        chart("voltage_v", `The voltage found, against ${key}`, mark),
        chart("memory_energy_j", "The memory's energy at that voltage"),
      ),
    ];
  },
};

const bitSection = {
  title: "Sensitivity by bit",
  applies: (study) => study.varies(BIT_KEY) && study.has("accuracy"),
  draw: (view) => [
    note(
      "Faults strike only the given bits of each word. Bit 0 is the least significant. Whiskers are 95% intervals.",
    ),
    chartRow(
      keyPlot(view, BIT_KEY, compare(view, BIT_KEY), "loss", {
        title: "Accuracy lost, by the bits that fail",
        mark: "bar",
      }),
    ),
  ],
};
