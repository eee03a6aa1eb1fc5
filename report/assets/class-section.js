// The section on how each class of the selected design fares.

const MAX_CLASSES_SHOWN = 30;

/** A class is `{ label, name, answers, samples, clean, recall }`. */
function classesOf(study, row) {
  const { answers, names } = study.details[row];
  const pairs = answers.map(([label, predicted, clean, count]) => ({ label, predicted, clean, count }));
  return groupBy(pairs, ({ label }) => label).map((own) => {
    const [{ label }] = own;
    const samples = sumOf(own, ({ clean }) => clean);
    const right = own.find(({ predicted }) => predicted === label) ?? { clean: 0, count: 0 };
    const name = study.class_names[names][label] ?? String(label);
    return { label, name, answers: own, samples, clean: right.clean / samples, recall: right.count / samples };
  });
}

function confusionMatrix(all, shown, subtitle, nameOf) {
  const labels = shown.map(({ label }) => label);
  // An answer may be a class that has no test rows, or that is not shown.
  const others = shown.flatMap(({ answers }) => answers.map(({ predicted }) => predicted));
  const columns = all.length > shown.length ? labels : [...new Set([...labels, ...others])];
  const cells = shown.flatMap(({ name, answers, samples }, y) =>
    columns.map((label, x) => {
      const count = answers.find(({ predicted }) => predicted === label)?.count ?? 0;
      const share = `${formatNumber(count)} of ${formatNumber(samples)} rows`;
      return { x, y, value: count / samples, label: `${name} taken for ${nameOf(label)}: ${share}` };
    }),
  );
  return heatMap({
    title: "Confusion matrix (% of each class)",
    subtitle,
    columnTitle: "Predicted",
    rowTitle: "Class",
    columns: columns.map(nameOf),
    rows: shown.map(({ name }) => name),
    measure: { title: "Share", unit: "%", decimals: 0 },
    cells,
    savedRows: () => [
      ["class", "predicted", "count_clean", "count", "design"],
      ...all.flatMap(({ name, answers }) =>
        answers.map(({ predicted, clean, count }) => {
          return [name, nameOf(predicted), clean, count, savedDesign(subtitle)];
        }),
      ),
    ],
  });
}

const classSection = {
  title: "Classes",
  applies: (study) => study.has("worst_recall"),
  draw({ study }) {
    const row = study.selected;
    if (!study.feasible(row)) {
      return infeasibleNote();
    }
    if (!study.details[row].answers) {
      return [note("So large a report holds only the decided design's classes; classes.csv has all.")];
    }
    const all = classesOf(study, row);
    const worst = [...all].sort((a, b) => a.recall - b.recall).slice(0, MAX_CLASSES_SHOWN);
    const shown = all.filter((one) => worst.includes(one));
    const nameOf = (label) => study.class_names[study.details[row].names][label] ?? String(label);
    const bars = (name, field) => ({ name, mark: "bar", points: shown.map((one, x) => ({ x, y: one[field] })) });
    const goal = { y: study.min_recall, label: `goal ${formatValue(study.min_recall, "%")}` };
    return [
      note(all.length > shown.length ? `The ${shown.length} worst of ${all.length} classes.` : ""),
      chartRow(
        plot({
          title: "Recall by class, on the test rows",
          subtitle: study.describe(row),
          x: { title: "Class" },
          y: { title: "Recall", unit: "%", min: 0, max: 1 },
          categories: shown.map(({ name }) => name),
          series: [bars("Without faults", "clean"), bars("With faults", "recall")],
          guides: study.min_recall === null ? [] : [goal],
        }),
        confusionMatrix(all, shown, study.describe(row), nameOf),
      ),
    ];
  },
};
