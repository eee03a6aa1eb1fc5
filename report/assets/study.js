// The points of a study, and the slices through them that the charts draw. A point is known by its
// row in the table; report.cpp writes the data.

const VOLTAGE_KEY = "memory.voltage";
const RATE_KEY = "memory.ber";
const BIT_KEY = "memory.bit_positions";

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.has(key) ? groups.get(key).push(item) : groups.set(key, [item]);
  }
  return [...groups.values()];
}

class Study {
  constructor(data) {
    Object.assign(this, data);
    this.figures = Object.fromEntries(data.figures.map(({ name, ...figure }) => [name, figure]));
    this.rows = [...data.table.rows.keys()];
    this.columns = new Map(data.table.columns.map((name, index) => [name, index]));
    this.sweepOf = new Map(data.sweeps.flatMap((sweep) => sweep.points.map((row) => [row, sweep])));
    this.values = new Map(
      this.keys.map((key) => {
        const values = [...new Set(this.rows.map((row) => this.setting(row, key)))].filter(Boolean);
        return [
          key,
          values.every((value) => !Number.isNaN(Number(value)))
            ? values.sort(compareCells)
            : values,
        ];
      }),
    );
    this.places = new Map(
      [...this.values].map(([key, values]) => [key, new Map(values.map((value, at) => [value, at]))]),
    );
    this.variedKeys = this.keys.filter((key) => this.values.get(key).length > 1);
    this.complete = this.rows.length === this.size;
    this.selected = this.chosen ?? 0;
  }

  result(row, column) {
    return this.table.rows[row][this.columns.get(column)];
  }

  /** The value of a swept key; empty where it has no effect. */
  setting(row, key) {
    return this.table.rows[row][this.keys.indexOf(key)];
  }

  /** The same as a study gives it: a list in brackets, and a file's name with its folder. */
  fullSetting(row, key) {
    const { is_list, folder } = this.swept[key];
    const value = this.setting(row, key);
    if (is_list && value.includes("+")) {
      return `[${value.replace(/(?<!\de)\+/g, ",").replaceAll("(", "[").replaceAll(")", "]")}]`;
    }
    return /[./]/.test(value) ? folder + value : value;
  }

  /** Where that is among the key's values; -1 where it has no effect. */
  place(row, key) {
    return this.places.get(key).get(this.setting(row, key)) ?? -1;
  }

  /** Whether it meets the goal, and has not failed on fresh seeds. */
  meets(row) {
    return this.details[row].standing === "meets";
  }

  feasible(row) {
    return this.result(row, "status") === "ok";
  }

  searched(row) {
    return this.result(row, "search_inferences") !== null;
  }

  varies(key) {
    return this.variedKeys.includes(key);
  }

  has(column) {
    return this.rows.some((row) => this.result(row, column) !== null);
  }

  /** The column that the goal minimizes at a point. */
  objective(row) {
    return this.details[row].objective;
  }

  /** A measure as `{ y, low, high }`, with the 95% interval if it has one. */
  estimate(row, measure) {
    const result = (column) => this.result(row, column);
    const y = result(measure);
    if (measure === "accuracy") {
      const clean = result("accuracy_clean");
      return {
        y,
        low: Math.max(0, clean - result("loss_high")),
        high: Math.min(1, clean - result("loss_low")),
      };
    }
    return { y, low: result(`${measure}_low`), high: result(`${measure}_high`) };
  }

  describe(row, keys = this.keys) {
    return keys
      .filter((key) => this.setting(row, key))
      .map((key) => `${key}=${this.setting(row, key)}`)
      .join(", ");
  }

  /** The row whose settings differ least from the selected one's. A key with no effect hardly counts. */
  nearest(rows, keys = this.keys) {
    const distance = (row) =>
      keys.reduce((sum, key) => {
        const [mine, wanted] = [this.setting(row, key), this.setting(this.selected, key)];
        return sum + (mine === wanted ? 0 : mine && wanted ? 1 : 0.01);
      }, 0);
    const distances = rows.map(distance);
    return rows[distances.indexOf(extent(distances)[0])];
  }

  /** The groups of points that differ only in one key. */
  curves(key) {
    const others = this.keys.filter((other) => other !== key);
    const rows = this.rows.filter((row) => this.setting(row, key));
    return groupBy(rows, (row) => JSON.stringify(others.map((other) => this.setting(row, other))));
  }

  /**
   * Curves along `key`, at most `limit`: for each value of `by` the one nearest the selected design,
   * or without `by` all. A curve is `{ rows, name, selected }`, and `held` says what they share.
   */
  slice(key, by, limit) {
    const others = this.keys.filter((other) => other !== key);
    const curves = new Map(this.curves(key).map((rows) => [rows[0], rows]));
    let firsts = [...curves.keys()];
    if (by) {
      firsts = groupBy(firsts, (row) => this.setting(row, by)).map((rows) =>
        this.nearest(rows, others),
      );
      const rank = (row) => this.place(row, by);
      firsts.sort((a, b) => rank(a) - rank(b));
    }
    const selected = this.nearest(firsts, others);
    const total = firsts.length;
    if (total > limit) {
      const spread = new Set(
        Array.from({ length: limit - 1 }, (_, step) =>
          Math.round((step * (total - 1)) / (limit - 2)),
        ),
      );
      firsts = firsts.filter((row, index) => row === selected || spread.has(index));
    }
    const settings = (other) =>
      new Set(firsts.map((row) => this.setting(row, other)).filter(Boolean));
    const differing = others.filter((other) => other === by || settings(other).size > 1);
    const held = others.filter((other) => !differing.includes(other) && settings(other).size === 1);
    const name = (row) =>
      differing.map(
        (other) => this.setting(row, other) && `${shortKey(other)}=${this.setting(row, other)}`,
      );
    return {
      curves: firsts.map((row) => ({
        rows: curves.get(row),
        name: name(row).filter(Boolean).join(", ") || "all points",
        selected: row === selected,
      })),
      held: [
        ...held.map((other) => `${other}=${[...settings(other)][0]}`),
        ...(total > limit ? [`${firsts.length} of ${total} shown`] : []),
      ].join(", "),
    };
  }
}

/** A key without its section, which is short enough for a legend. */
const shortKey = (key) => key.replace(/^(model|memory|platform|workload|goal)\./, "");
