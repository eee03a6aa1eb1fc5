// Lays out a study's page, and redraws it when the reader selects another design.

// A section is `{ title, applies(study), draw(view) }`. A view has the `study`, `pick(row)` to select
// a design, and `choose(label, values)`, which offers a choice and returns the reader's.
const STUDY_SECTIONS = [
  voltageSection,
  errorRateSection,
  searchSection,
  bitSection,
  vulnerabilitySection,
  silenceSection,
  yieldSection,
  classSection,
  heatMapSection,
  paretoSection,
  trendSection,
  energySection,
  budgetSection,
  timeSection,
];

const MAIN_COLUMNS = [
  "accuracy",
  "accuracy_validation",
  "loss",
  "worst_recall",
  "goal_yield",
  "memory_energy_j",
  "on_chip_energy_j",
  "latency_s",
  "meets_goal",
  "confirmed",
  "note",
];

/** Adds a section and returns the function that draws it. */
function addStudySection({ title, draw }, study, pick) {
  const node = addSection(title);
  const remembered = new Map();
  const redraw = () => {
    const choices = [];
    const choose = (label, values) => {
      const current = values.includes(remembered.get(label)) ? remembered.get(label) : values[0];
      choices.push(
        choice(label, values, current, (value) => {
          remembered.set(label, value);
          redraw();
        }),
      );
      return current;
    };
    const content = draw({ study, pick, choose });
    refill(node, [
      ...content.slice(0, -1),
      choices.some(Boolean) ? controls(...choices) : null,
      content.at(-1),
    ]);
  };
  return redraw;
}

/** A choice for each swept key. Under `cases`, changing one may take others with it. */
function designSelector(study, pick) {
  const choices = study.variedKeys.map((key) => {
    const current = study.setting(study.selected, key);
    const values = [...(current ? [] : [""]), ...study.values.get(key)];
    const change = (value) =>
      pick(study.nearest(study.rows.filter((row) => study.setting(row, key) === value)));
    return choice(key, values, current, change, (value) => value || "no effect");
  });
  const canReturn = study.chosen !== null && study.chosen !== study.selected;
  return [
    element("strong", {}, designRole(study)),
    ...choices,
    canReturn ? button("Reset", () => pick(study.chosen)) : null,
  ];
}

function addPointTable(study, pick) {
  const searched = study.rows.some((row) => study.searched(row));
  const lanes = new Set(study.rows.map((row) => study.result(row, "search_lanes")));
  const particular = [
    ...(searched ? ["voltage_v"] : []),
    ...(lanes.size > 1 ? ["search_lanes"] : []),
    ...(study.max_silent_rate === null ? [] : ["silent_rate", "silent_rate_high", "alarm_rate", "area_m2"]),
  ];
  const table = new DataTable("results", study.table, {
    example: "accuracy>90% latency_s<2us meets_goal=1",
    mainColumns: [...study.keys, ...particular, ...MAIN_COLUMNS],
    unitOf: (column) => (study.figures[column] ?? study.swept[column]).unit,
    naming: study.keys.length,
    isSelected: (row) => row === study.selected,
    onPick: pick,
  });
  addSection("All points").append(table.node);
  return table;
}

function showStudy(study) {
  document.querySelector("h1").after(note(study.description));
  document.querySelector(".answer").classList.toggle("unmet", !study.qualifies || !study.complete);
  if (study.rows.length === 0) {
    return;
  }
  const drawers = [];
  const pick = (row) => {
    study.selected = row;
    drawers.forEach((draw) => draw());
  };
  if (study.rows.length > 1) {
    const selector = element("div", { className: "controls selector" });
    document.querySelector("main").append(selector);
    drawers.push(() => refill(selector, designSelector(study, pick)));
  }
  const figures = element("div", { className: "key-figures" });
  document.querySelector("main").append(figures);
  drawers.push(() => refill(figures, keyFigures(study)));

  drawers.push(
    ...STUDY_SECTIONS.filter(({ applies }) => applies(study)).map((section) =>
      addStudySection(section, study, pick),
    ),
  );
  themedDrawers.push(...drawers);
  const table = addPointTable(study, pick);
  drawers.push(() => table.draw());
  pick(study.selected);
}

function showResolvedStudy({ yaml }) {
  const summary = element("summary", {}, "study.yaml, which gives these results again");
  addSection("Resolved study").append(element("details", {}, summary, element("pre", {}, yaml)));
}
