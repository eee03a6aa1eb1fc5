// The parts of the page that show the selected design alone.

function designRole(study) {
  if (study.selected !== study.chosen) {
    return "Selected design";
  }
  const best = study.qualifies ? "Best design" : "Nearest design";
  return study.complete ? best : `${best} so far`;
}

function keyFigures(study) {
  const row = study.selected;
  const figures = Object.entries({
    accuracy: "Accuracy",
    accuracy_validation: "On validation rows",
    accuracy_confirmed: "On fresh seeds",
    balanced_accuracy: "Balanced accuracy",
    worst_recall: "Worst recall",
    worst_recall_confirmed: "… on fresh seeds",
    goal_yield: "Yield at the goal",
    voltage_v: "Memory voltage",
    memory_energy_j: "Memory energy",
    on_chip_energy_j: "On-chip energy",
    energy_j: "Total energy",
    on_chip_power_w: "On-chip power",
    latency_s: "Latency",
    area_m2: "Area",
    luts: "LUTs",
    search_lanes: "Search lanes",
  }).filter(([column]) => study.result(row, column) !== null);
  const tiles = figures.map(([column, label]) =>
    element(
      "div",
      {},
      element("dt", {}, label),
      element("dd", {}, formatValue(study.result(row, column), study.figures[column].unit)),
    ),
  );
  const again = study.result(row, "confirmed") === null ? "" : " on fresh seeds";
  const standing = {
    meets: `It meets the goal${again}.`,
    unsure: `It does not surely meet the goal${again}.`,
    misses: `It misses the goal${again}.`,
  }[study.details[row].standing];
  const role = designRole(study) + (row === study.chosen ? "" : ", not the one decided on");
  const [choices, conditions] = [true, false].map((wanted) =>
    study.describe(
      row,
      study.keys.filter((key) => study.swept[key].is_choice === wanted),
    ),
  );
  const heading = role + (choices && `: ${choices}`) + (conditions && `, under ${conditions}`);
  const status = study.feasible(row)
    ? `${standing} Energies are per inference.`
    : "It is infeasible:";
  return [
    element("h2", {}, study.rows.length > 1 ? heading : ""),
    element("dl", { className: "figures" }, ...tiles),
    note(`${status} ${study.result(row, "note")}`),
  ];
}

const infeasibleNote = () => [note("The selected design is infeasible, so it was not simulated.")];
const formatShare = (share) => (share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
const sumOf = (items, value) => items.reduce((sum, item) => sum + value(item), 0);

/** Bars of dynamic and static energy, a bar for each value of `field`, the greatest first. */
function energyBars(title, subtitle, items, field) {
  const total = (group) => sumOf(group, (item) => item.dynamic_j + item.static_j);
  const groups = groupBy(items, (item) => item[field])
    .filter((group) => total(group) > 0)
    .sort((a, b) => total(b) - total(a));
  const part = (name, colour, kind) => ({
    name,
    colour,
    values: groups.map((group) => sumOf(group, (item) => item[kind])),
  });
  return stackedBars({
    title: `${title}: ${formatValue(total(items), "J")}`,
    subtitle,
    axis: { title: "Energy per inference", unit: "J" },
    categories: groups.map(([item]) => item[field]),
    series: [part("Dynamic", BLUE, "dynamic_j"), part("Static", ORANGE, "static_j")],
    labels: groups.map(
      (group) => `${formatValue(total(group), "J")}, ${formatShare(total(group) / total(items))}`,
    ),
  });
}

const energySection = {
  title: "Energy",
  applies: (study) => study.energies.length > 0,
  draw({ study }) {
    if (!study.feasible(study.selected)) {
      return infeasibleNote();
    }
    const items = study.details[study.selected].energy.map((index) => study.energies[index]);
    const design = study.describe(study.selected);
    return [
      chartRow(
        energyBars(
          "On the chip, by module",
          design,
          items.filter(({ site }) => site === "chip"),
          "module",
        ),
        ...(items.some(({ site }) => site !== "chip")
          ? [energyBars("With the DDR", design, items, "site")]
          : []),
      ),
    ];
  },
};

/** A bar for each block, the greatest first. `parts` gives a name, a colour and a field for each series. */
function blockBars(title, subtitle, blocks, axis, parts) {
  const total = (block) => sumOf(parts, ([, , field]) => block[field]);
  const all = sumOf(blocks, total);
  const shown = blocks.filter((block) => total(block) > 0).sort((a, b) => total(b) - total(a));
  return stackedBars({
    title: `${title}: ${formatValue(all, axis.unit)}`,
    subtitle,
    axis,
    categories: shown.map(({ module }) => module),
    series: parts.map(([name, colour, field]) => ({
      name,
      colour,
      values: shown.map((block) => block[field]),
    })),
    labels: shown.map(
      (block) => `${formatValue(total(block), axis.unit)}, ${formatShare(total(block) / all)}`,
    ),
  });
}

const budgetSection = {
  title: "Power and area",
  applies: (study) => study.blocks.length > 0,
  draw({ study }) {
    if (!study.feasible(study.selected)) {
      return infeasibleNote();
    }
    const blocks = study.details[study.selected].blocks
      .map((index) => study.blocks[index])
      .map(([module, area, leakage, dynamic]) => ({ module, area, leakage, dynamic }));
    const design = study.describe(study.selected);
    const charts = [
      blockBars("Power by block", design, blocks, { title: "Mean power", unit: "W" }, [
        ["Dynamic", BLUE, "dynamic"],
        ["Leakage", ORANGE, "leakage"],
      ]),
    ];
    if (blocks.some(({ area }) => area > 0)) {
      const axis = { title: "Area", unit: "m²" };
      charts.push(blockBars("Area by block", design, blocks, axis, [["Area", BLUE, "area"]]));
    }
    return [chartRow(...charts)];
  },
};

function activityBars(phase, subtitle) {
  const modules = phase.modules
    .map(([name, ...times]) => ({ name, shares: times.map((time) => time / phase.time_s) }))
    .filter(({ shares }) => sumOf(shares, (share) => share) >= 0.0005)
    .sort((a, b) => b.shares[0] - a.shares[0]);
  const states = [
    ["Busy", BLUE],
    ["Waiting for input", theme.faint],
    ["Waiting for room for its output", ORANGE],
  ];
  return stackedBars({
    title: `Modules during ${phase.name}; the limit is ${phase.bottleneck}`,
    subtitle,
    axis: {
      title: "Share of the phase's time",
      unit: "%",
      max: extent([1, ...modules.map(({ shares }) => sumOf(shares, (share) => share))])[1],
    },
    categories: modules.map(({ name }) => name),
    series: states.map(([name, colour], state) => ({
      name,
      colour,
      values: modules.map(({ shares }) => shares[state]),
    })),
    labels: modules.map(({ shares }) => `${formatShare(shares[0])} busy`),
  });
}

const timeSection = {
  title: "Time",
  applies: (study) => study.timings.length > 0,
  draw({ study, choose }) {
    if (!study.feasible(study.selected)) {
      return infeasibleNote();
    }
    const phases = study.timings[study.details[study.selected].timing];
    const design = study.describe(study.selected);
    const shown = choose("Phase", [...new Set(["infer", ...phases.map(({ name }) => name)])]);
    return [
      chartRow(
        activityBars(
          phases.find(({ name }) => name === shown),
          design,
        ),
        stackedBars({
          title: "Time by phase",
          subtitle: design,
          axis: { title: "Simulated time", unit: "s" },
          categories: phases.map(({ name }) => name),
          series: [{ name: "Time", colour: BLUE, values: phases.map(({ time_s }) => time_s) }],
          labels: phases.map(
            ({ time_s, samples }) =>
              `${formatValue(time_s, "s")}, ${formatNumber(samples)} samples`,
          ),
        }),
      ),
    ];
  },
};
