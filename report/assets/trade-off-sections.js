// The sections that compare designs.

const MAX_HEAT_ROWS = 33;
const MAX_HEAT_COLUMNS = 200;

/** The measures that some point has, with `first` first. */
function measureChoice({ study, choose }, first) {
  const measures = [...new Set([first, ...Object.keys(study.figures)])].filter((measure) =>
    study.figures[measure].title && study.has(measure),
  );
  return choose("Show", measures);
}

const heatMapSection = {
  title: "Heat map",
  applies: (study) => study.variedKeys.length > 1 && study.has("accuracy"),
  draw(view) {
    const { study, choose, pick } = view;
    const measure = measureChoice(view, "accuracy");
    const across = choose(
      "Across",
      keysFavouring(study, VOLTAGE_KEY, RATE_KEY, "model.dimensions"),
    );
    const down = choose(
      "Down",
      keysFavouring(study, "model.bits").filter((key) => key !== across),
    );
    const { curves, held } = study.slice(across, down, MAX_HEAT_ROWS);
    const values = study.values.get(across);
    const columns = thinned(values, MAX_HEAT_COLUMNS, study.place(study.selected, across), 0);
    const isShown = (row) => columns.includes(study.setting(row, across));
    const cells = curves.flatMap(({ rows }, y) =>
      rows.filter(isShown).map((row) => ({
        x: columns.indexOf(study.setting(row, across)),
        y,
        value: study.result(row, measure),
        marked: study.meets(row),
        selected: row === study.selected,
        label: study.describe(row),
        row,
      })),
    );
    const { title, unit } = study.figures[measure];
    return [
      chartRow(
        heatMap({
          title: `${title}${HUNDREDTHS.includes(unit) ? ` (${unit})` : ""} by ${down} and ${across}`,
          subtitle: [
            "✓ meets the goal",
            study.rows.every((row) => study.feasible(row)) ? "" : "× infeasible",
            columns.length < values.length ? `${columns.length} of ${values.length} columns` : "",
            held,
          ]
            .filter(Boolean)
            .join("; "),
          columnTitle: keyTitle(across),
          rowTitle: keyTitle(down),
          rows: curves.map(({ name }) => name.replace(`${shortKey(down)}=`, "")),
          measure: study.figures[measure],
          onPick: pick,
          columns,
          cells,
        }),
      ),
    ];
  },
};

const trendSection = {
  title: "Trade-offs",
  applies: (study) =>
    study.has("accuracy") && study.variedKeys.some((key) => ![RATE_KEY, BIT_KEY].includes(key)),
  draw(view) {
    const { study, choose } = view;
    const designKeys = study.variedKeys.filter(
      (key) => ![VOLTAGE_KEY, RATE_KEY, BIT_KEY].includes(key),
    );
    const key = choose(
      "Against",
      keysFavouring(study, "model.dimensions", "model.bits", ...designKeys),
    );
    const slice = compare(view, key);
    const measure = measureChoice(view, study.objective(study.selected));
    const chart = (shown) =>
      keyPlot(view, key, slice, shown, { title: `${study.figures[shown].title} against ${key}` });
    return [chartRow(chart("accuracy"), chart(measure))];
  },
};

const paretoSection = {
  title: "Pareto front",
  applies(study) {
    const [least, most] = extent(
      study.rows
        .filter((row) => study.feasible(row))
        .map((row) => study.result(row, study.objective(row))),
    );
    return least < most;
  },
  draw({ study, choose, pick }) {
    const { selected } = study;
    const cost = study.objective(selected);
    const comparable = (row) =>
      study.feasible(row) &&
      study.details[row].input === study.details[selected].input &&
      study.objective(row) === cost;
    const judged = judgedAccuracy(study);
    const accuracy = (row) => study.result(row, judged);
    const rows = study.rows.filter(comparable);
    const front = study.front.filter(comparable);
    const goal = goalGuide(study);
    const [lowest, highest] = extent([goal.y, ...rows.map((row) => accuracy(row))]);
    const floor = goal.y - Math.max(0.04, 3 * (highest - goal.y));
    const nearGoal = lowest < floor && front.some((row) => accuracy(row) > floor);
    const zoomed = nearGoal && choose("Accuracies", ["near the goal", "all"]) !== "all";
    const shown = (row) => !zoomed || accuracy(row) >= floor;

    const scatter = (name, members, colour, symbol, style, mark = "marker") => {
      const points = members
        .filter(shown)
        .map((row) => ({
          x: study.result(row, cost),
          y: accuracy(row),
          row,
          label: study.describe(row),
        }));
      return { name, mark, colour, symbol, style, points };
    };
    const meeting = (wanted) => rows.filter((row) => study.meets(row) === wanted);
    const pointRadius = rows.length > 2000 ? 1.5 : 3;
    const ring = {
      clip: false,
      pointRadius: 12,
      pointHoverRadius: 12,
      borderWidth: 2.5,
      backgroundColor: "transparent",
    };
    const series = [
      scatter("Meets the goal", meeting(true), BLUE, "circle", { pointRadius, order: 2 }),
      scatter("Misses it", meeting(false), theme.faint, "rect", { pointRadius, order: 3 }),
      scatter(
        "Pareto front",
        front,
        theme.ink,
        "circle",
        { stepped: true, borderWidth: 1.2, pointRadius: 4.5, backgroundColor: "transparent" },
        "line",
      ),
      scatter(designRole(study), [selected].filter(comparable), VERMILION, "rectRot", ring),
    ].filter(({ points }) => points.length > 0);
    const [cheapest, dearest] = extent(rows.filter(shown).map((row) => study.result(row, cost)));
    const x = { ...study.figures[cost], logarithmic: cheapest > 0 && dearest / cheapest > 10 };
    const subtitle = `${formatNumber(rows.filter(shown).length)} of ${formatNumber(study.rows.length)} points`;
    return [
      note(
        "No design is both cheaper and more accurate, at its worst, than one on the front. " +
          "A point meets the goal only if its whole interval does. Click one to select it.",
      ),
      chartRow(
        plot({
          title: `Accuracy against ${study.figures[cost].title.toLowerCase()}`,
          subtitle,
          x,
          y: study.figures[judged],
          series,
          guides: [goal],
          onPick: pick,
        }),
      ),
    ];
  },
};
