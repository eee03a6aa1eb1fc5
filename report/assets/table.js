// A table that sorts and filters. Only one page of its rows is in the document.

const PAGE_SIZE = 15;

const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};

const collator = new Intl.Collator("en", { numeric: true });

/** The number in a cell, which may be text, as swept values are; else NaN. */
const cellNumber = (cell) => (cell === null || cell === "" ? NaN : Number(cell));
const isBlank = (cell) => cell === null || cell === "";

/** Numbers by value, then text. */
function compareCells(a, b) {
  const [first, second] = [cellNumber(a), cellNumber(b)];
  return Number.isNaN(first) || Number.isNaN(second)
    ? Number.isNaN(first) - Number.isNaN(second) || collator.compare(a, b)
    : first - second;
}

/** A term is a comparison of a column, named whole or by its last parts, or else text to find. */
function termTest(term, columns, searched) {
  const [, name, operator, operand] = term.match(/^([\w.]+)(<=|>=|!=|<|>|=)(.+)$/) ?? [];
  const column = columns.findIndex((known) => `.${known}`.endsWith(`.${name?.toLowerCase()}`));
  const text = (cell) => String(cell ?? "").toLowerCase();
  if (column < 0) {
    return (row) => searched.some((index) => text(row[index]).includes(text(term)));
  }
  const number = parseValue(operand);
  const compare = COMPARISONS[operator];
  return Number.isNaN(number)
    ? (row) => compare(text(row[column]), text(operand))
    : (row) => compare(cellNumber(row[column]), number);
}

class DataTable {
  #sort = null;
  #page = 0;
  #allColumns = false;
  #filter = element("input", { type: "search", ariaLabel: "Filter" });
  #table = element("table");
  #pager = controls();
  #shown = [];

  /**
   * `table` is `{ columns, rows }`. The options are `example`, a filter; `unitOf(column)`;
   * `mainColumns`, shown at first; and `onPick(row)` with `isSelected(row)`.
   */
  constructor(title, table, options = {}) {
    Object.assign(this, table, { example: "", unitOf: () => "" }, options);
    this.#filter.placeholder = this.example ? `Filter, as in: ${this.example}` : "Filter";
    this.#filter.oninput = () => this.#select();
    const showAll = element("input", { type: "checkbox" });
    showAll.onchange = () => {
      this.#allColumns = showAll.checked;
      this.#select();
    };
    const tools = controls(
      this.rows.length > 1 ? this.#filter : null,
      this.mainColumns ? element("label", {}, showAll, " All columns") : null,
      button("Save data", () =>
        saveCsv(title, [this.columns, ...this.#shown.map((row) => this.rows[row])]),
      ),
    );
    this.node = element(
      "div",
      {},
      tools,
      element("div", { className: "scroller" }, this.#table),
      this.#pager,
    );
    this.#select();
  }

  #visibleColumns() {
    const names = this.#allColumns ? this.columns : (this.mainColumns ?? this.columns);
    return names
      .map((name) => this.columns.indexOf(name))
      .filter((column) => this.rows.some((row) => !isBlank(row[column])));
  }

  #select() {
    const terms = this.#filter.value
      .replace(/\s*(<=|>=|!=|<|>|=)\s*/g, "$1")
      .split(/\s+/)
      .filter(Boolean);
    const tests = terms.map((term) =>
      termTest(term.replace(/,$/, ""), this.columns, this.#visibleColumns()),
    );
    this.#shown = [...this.rows.keys()].filter((row) =>
      tests.every((test) => test(this.rows[row])),
    );
    if (this.#sort) {
      const { column, direction } = this.#sort;
      const cells = this.rows.map((row) => row[column]);
      this.#shown.sort(
        (a, b) =>
          isBlank(cells[a]) - isBlank(cells[b]) || direction * compareCells(cells[a], cells[b]),
      );
    }
    this.#turnTo(0);
  }

  #turnTo(page) {
    this.#page = page;
    this.draw();
  }

  #heading(column, className) {
    const direction = this.#sort?.column === column ? this.#sort.direction : 0;
    const sort = () => {
      this.#sort = { column, direction: direction > 0 ? -1 : 1 };
      this.#select();
      this.#table.querySelector("[aria-sort] button").focus({ preventScroll: true });
    };
    const ariaSort = direction === 0 ? null : direction > 0 ? "ascending" : "descending";
    return element("th", { className, ariaSort }, button(this.columns[column], sort));
  }

  draw() {
    const columns = this.#visibleColumns();
    const alignments = columns.map((column) =>
      this.rows.some((row) => isNumber(row[column])) ? "number" : "",
    );
    const line = (row) => {
      const cells = columns.map((column, at) => {
        const text = formatValue(this.rows[row][column], this.unitOf(this.columns[column]));
        return element("td", { className: text.length > 44 ? "prose" : alignments[at] }, text);
      });
      const className = this.isSelected?.(row) ? "pickable selected" : "pickable";
      return element(
        "tr",
        this.onPick ? { className, onclick: () => this.onPick(row) } : {},
        ...cells,
      );
    };
    const first = this.#page * PAGE_SIZE;
    const last = Math.min(first + PAGE_SIZE, this.#shown.length);
    this.#table.replaceChildren(
      element(
        "thead",
        {},
        element("tr", {}, ...columns.map((column, at) => this.#heading(column, alignments[at]))),
      ),
      element("tbody", {}, ...this.#shown.slice(first, last).map(line)),
    );

    const turn = (label, step, disabled) =>
      Object.assign(
        button(label, () => this.#turnTo(this.#page + step)),
        { disabled },
      );
    const count = last
      ? `Rows ${first + 1} to ${last} of ${formatNumber(this.#shown.length)}`
      : "No row matches.";
    const paged = this.#shown.length > PAGE_SIZE;
    const turns = paged
      ? [turn("Previous", -1, first === 0), turn("Next", 1, last === this.#shown.length)]
      : [];
    this.#pager.replaceChildren(...turns, element("output", {}, count));
    // A shorter table brings other charts into view.
    queueMicrotask(drawNearCharts);
  }
}
