// The section on chips that differ.

function chipHistogram(slice, study) {
  const sweeps = slice.curves.map((curve) => gridSweep(study, curve)?.chips ?? []);
  const tried = slice.curves.flatMap(({ rows }) =>
    rows.filter((row) => study.feasible(row)).map(gridVoltage(study)),
  );
  const used = sweeps.flat().map(({ safe_v }) => safe_v);
  const [least, most] = extent(used);
  const places = [...new Set(tried)].filter((volts) => volts >= least && volts <= most);
  places.sort((a, b) => a - b);
  if (used.includes(null)) {
    places.push(null);
  }
  return plot({
    title: "The voltage that each chip needs",
    subtitle: slice.held,
    x: { title: "Least voltage within the allowed loss (V)" },
    y: { title: "Chips", min: 0 },
    categories: places.map((volts) => String(volts ?? "none")),
    series: sweeps.map((chips, index) => ({
      name: slice.curves[index].name,
      mark: "bar",
      points: chips.map(({ safe_v, count }) => ({ x: places.indexOf(safe_v), y: count })),
    })),
  });
}

const shellWord = (text) => (/^[\w.,=+/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The command that runs one chip of a point alone, in the report's folder. */
function replayCommand(study, row) {
  const settings = new Map([["sweep", "{}"]]);
  for (const key of study.keys.filter((swept) => study.setting(row, swept))) {
    settings.set(key, study.fullSetting(row, key));
  }
  if (study.searched(row)) {
    settings.set(VOLTAGE_KEY, study.result(row, "voltage_v"));
  }
  settings.set("seed", study.result(row, "worst_chip_seed")).set("replicates", 1);
  settings.set("trials", 1).set("first_trial", study.result(row, "worst_chip"));
  const words = [...settings].map(([key, value]) => `--set ${shellWord(`${key}=${value}`)}`);
  return `hdsim run study.yaml -o chip ${words.join(" ")}`;
}

function worstChip(study) {
  const row = study.selected;
  const result = (column) => study.result(row, column);
  if (result("worst_chip") === null) {
    return [];
  }
  const neediest = study.sweepOf.get(row)?.neediest_chip;
  return [
    note(
      `The selected design's worst chip, of ${formatNumber(result("trials"))}, is number ${result("worst_chip")}. ` +
        `It is ${formatValue(result("worst_chip_accuracy"), "%")} accurate, where the mean is ` +
        `${formatValue(result("accuracy"), "%")}. ` +
        (isNumber(neediest) ? `Chip ${neediest} needs the highest voltage. ` : "") +
        "To replay the worst, run this in the report's folder:",
    ),
    element("pre", {}, replayCommand(study, row)),
  ];
}

function yieldCharts(view) {
  const { study, pick, choose } = view;
  const [key] = keysFavouring(study, VOLTAGE_KEY, RATE_KEY);
  const slice = compare(view, key);
  const measure = choose("Show", study.min_yield === null ? ["yield", "goal_yield"] : ["goal_yield", "yield"]);
  const y = { ...study.figures[measure], min: 0, max: 1.02 };
  if (key !== VOLTAGE_KEY) {
    return chartRow(keyPlot(view, key, slice, measure, { title: `${y.title} against ${key}`, y }));
  }
  const goal = { y: study.min_yield, label: `goal ${formatValue(study.min_yield, "%")}` };
  const curve = plot({
    title: `${y.title} against memory voltage`,
    subtitle: slice.held,
    x: study.figures.voltage_v,
    y,
    series: curveSeries(study, slice, gridVoltage(study), measure),
    guides: measure === "goal_yield" && study.min_yield !== null ? [goal] : [],
    onPick: pick,
  });
  const hasChips = slice.curves.some((one) => gridSweep(study, one)?.chips);
  return chartRow(curve, hasChips ? chipHistogram(slice, study) : null);
}

const yieldSection = {
  title: "Yield",
  applies: (study) => study.has("yield"),
  draw: (view) => [
    note(
      "The yield is the share of chips on which faults cost no more than the allowed loss. " +
        "The yield at the goal also counts what the model loses without faults. Bands are 95% intervals.",
    ),
    ...worstChip(view.study),
    view.study.variedKeys.length > 0 ? yieldCharts(view) : null,
  ],
};
