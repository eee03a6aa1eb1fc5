// A table that sorts and filters. Only one page of its rows is in the document, except in print.

const PAGE_SIZE = 15;

const MAX_PRINTED_ROWS = 2000;
const PRINTED_LETTERS = 115; // Across a page.
const PROSE_LETTERS = 44; // A longer cell wraps.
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

class DataTable {
  #sort = null;
  #page = 0;
  #allColumns = false;
  #filter = element("input", { type: "search", ariaLabel: "Filter" });
  #complaint = element("output", { className: "complaint" });
  #view = element("div", { className: "scroller" });
  #previous = button("Previous", () => this.#turnTo(this.#page - 1));
  #next = button("Next", () => this.#turnTo(this.#page + 1));
  #count = element("output");
  #shown = [];

  /**
   * `table` is `{ columns, rows }`. The options are `example`, a filter; `unitOf(column)`;
   * `mainColumns`, shown at first; `naming`, the number of columns that name a row;
   * and `onPick(row)` with `isSelected(row)`.
   */
  constructor(title, table, options = {}) {
    Object.assign(this, table, { example: "", naming: 1, unitOf: () => "" }, options);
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
    const pager = element("p", { className: "pager" }, this.#previous, this.#next, this.#count);
    this.node = element("div", {}, tools, this.#complaint, this.#view, pager);
    this.#select();
    themedDrawers.push(() => this.draw());
  }

  text(cell, column) {
    return formatValue(cell, this.unitOf(this.columns[column]));
  }

  #visibleColumns() {
    const names = this.#allColumns ? this.columns : (this.mainColumns ?? this.columns);
    return names
      .map((name) => this.columns.indexOf(name))
      .filter((column) => this.rows.some((row) => !isBlank(row[column])));
  }

  #select() {
    const { test, complaints } = readFilter(this.#filter.value, this, this.#visibleColumns());
    this.#complaint.textContent = complaints.join(" ");
    this.#filter.ariaInvalid = String(complaints.length > 0);
    this.#shown = [...this.rows.keys()].filter((row) => test(this.rows[row]));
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
    this.#page = Math.max(0, Math.min(page, Math.ceil(this.#shown.length / PAGE_SIZE) - 1));
    this.draw();
  }

  #heading(column, className) {
    const direction = this.#sort?.column === column ? this.#sort.direction : 0;
    const sort = () => {
      this.#sort = { column, direction: direction > 0 ? -1 : 1 };
      this.#select();
      this.#view.querySelector("[aria-sort] button").focus({ preventScroll: true });
    };
    const ariaSort = direction === 0 ? null : direction > 0 ? "ascending" : "descending";
    return element("th", { className, ariaSort }, button(this.columns[column], sort));
  }

  #table(rows, columns) {
    const alignments = columns.map((column) =>
      this.rows.some((row) => isNumber(row[column])) ? "number" : "",
    );
    const line = (row) => {
      const cells = columns.map((column, at) => {
        const text = this.text(this.rows[row][column], column);
        const className = text.length > PROSE_LETTERS ? "prose" : alignments[at];
        return element("td", { className }, text);
      });
      const className = this.isSelected?.(row) ? "pickable selected" : "pickable";
      return element("tr", this.onPick ? { className, onclick: () => this.onPick(row) } : {}, cells);
    };
    const headings = columns.map((column, at) => this.#heading(column, alignments[at]));
    const head = element("thead", {}, element("tr", {}, headings));
    return element("table", {}, head, element("tbody", {}, rows.map(line)));
  }

  /** Groups of columns that each fit across a page, and begin with those that name a row. */
  #printedColumns(rows, columns) {
    const letters = (column) => {
      const lengths = rows.map((row) => this.text(this.rows[row][column], column).length);
      return 2 + Math.min(extent([this.columns[column].length, ...lengths])[1], PROSE_LETTERS);
    };
    const widths = new Map(columns.map((column) => [column, letters(column)]));
    const names = columns.filter((column) => column < this.naming);
    const groups = [[...names]];
    for (const column of columns.slice(names.length)) {
      const width = [...groups.at(-1), column].reduce((sum, one) => sum + widths.get(one), 0);
      if (width > PRINTED_LETTERS && groups.at(-1).length > names.length) {
        groups.push([...names]);
      }
      groups.at(-1).push(column);
    }
    return groups;
  }

  draw() {
    const total = this.#shown.length;
    const first = theme.printing ? 0 : this.#page * PAGE_SIZE;
    const rows = this.#shown.slice(first, first + (theme.printing ? MAX_PRINTED_ROWS : PAGE_SIZE));
    const columns = this.#visibleColumns();
    const groups = theme.printing ? this.#printedColumns(rows, columns) : [columns];
    this.#view.replaceChildren(...groups.map((group) => this.#table(rows, group)));

    const filtered = total < this.rows.length ? ` that match “${this.#filter.value}”` : "";
    const range = `${formatNumber(first + 1)} to ${formatNumber(first + rows.length)}`;
    this.#count.textContent = total ? `Rows ${range} of ${formatNumber(total)}${filtered}` : "No row matches.";
    // A disabled button would lose the keyboard's focus.
    const turn = (control, atEnd) => Object.assign(control, { hidden: total <= PAGE_SIZE, ariaDisabled: String(atEnd) });
    turn(this.#previous, first === 0);
    turn(this.#next, first + rows.length === total);
    // A shorter table brings other charts into view.
    queueMicrotask(drawNearCharts);
  }
}
