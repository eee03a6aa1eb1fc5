// What the sections that compare points share. study-page.js says what a `view` is.

const EVERY_CURVE = "every combination";

/** Lets the reader choose the key whose values become the curves along `key`. */
function compare({ study, choose }, key) {
  const others = study.variedKeys.filter((other) => other !== key);
  const fewest = (a, b) =>
    (study.values.get(a).length > COLOURS.length) - (study.values.get(b).length > COLOURS.length);
  const keys = [...others].reverse().sort(fewest);
  const showAll = others.length !== 1 && study.curves(key).length <= COLOURS.length;
  const by = choose("Compare", showAll ? [EVERY_CURVE, ...keys] : keys);
  return study.slice(key, by === EVERY_CURVE ? null : by, COLOURS.length);
}

/** A series for each curve of a slice. `xOf` gives null for a point that has no place on the axis. */
function curveSeries(study, { curves }, xOf, measure, mark = "line") {
  return curves.map(({ rows, name }) => {
    const points = rows
      .filter(
        (row) => study.feasible(row) && study.result(row, measure) !== null && xOf(row) !== null,
      )
      .map((row) => ({
        x: xOf(row),
        ...study.estimate(row, measure),
        row,
        label: study.describe(row),
      }));
    return { name, mark, points: points.sort((a, b) => a.x - b.x) };
  });
}

/** The column that the goal judges. */
const judgedAccuracy = (study) =>
  study.result(study.selected, "accuracy_validation") === null ? "accuracy" : "accuracy_validation";

function goalGuide(study) {
  const y = study.details[study.selected].goal_accuracy;
  return { y, label: `goal ${formatValue(y, "%")}` };
}

/** The keys that vary, with the favourites among them first. */
const keysFavouring = (study, ...favourites) =>
  [...new Set([...favourites, ...study.variedKeys])].filter((key) => study.varies(key));

const keyTitle = (key) => (key === VOLTAGE_KEY ? `${key} (V)` : key);

/** A measure against a swept key: lines if its values are numbers, else markers or bars. */
function keyPlot({ study, pick }, key, slice, measure, { title, mark, y, guides }) {
  const values = study.values.get(key);
  const numbers = values.map(Number);
  const spec = { title, subtitle: slice.held, y: { ...study.figures[measure], ...y }, guides, onPick: pick };
  if (mark || numbers.some(Number.isNaN)) {
    const series = curveSeries(
      study,
      slice,
      (row) => study.place(row, key),
      measure,
      mark ?? "bar",
    );
    return plot({ ...spec, x: { title: keyTitle(key) }, categories: values, series });
  }
  const logarithmic = numbers[0] > 0 && numbers.at(-1) / numbers[0] >= 16;
  const x = {
    title: keyTitle(key),
    logarithmic,
    ticks: numbers.length <= 10 ? numbers : undefined,
  };
  const series = curveSeries(study, slice, (row) => Number(study.setting(row, key)), measure);
  const [least, most] = extent(series.flatMap(({ points }) => points.map((point) => point.y)));
  spec.y.logarithmic = spansDecades(spec.y.unit, least, most);
  return plot({ ...spec, x, series });
}
