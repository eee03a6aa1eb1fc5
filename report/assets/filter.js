// Reads what is typed into a table's filter: terms, all of which a row must pass.

const COMPARISONS = {
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
  "=": (order) => order === 0,
  "!=": (order) => order !== 0,
};
const SPELLINGS = { "≤": "<=", "≥": ">=", "≠": "!=", "==": "=", "=<": "<=", "=>": ">=", "<>": "!=" };
const UNIT = /^(?:%|points?|luts|bits?|bytes|cycles|[mµμu]?m[²2]|[afpnuµμmkgt]?(?:s|j|hz|v|w|a))$/i;

class UnreadableTerm extends Error {}

/** A unit's base, in lower case, and its size in that. */
function readUnit(text) {
  const unit = text.replace(/^[uμ](?=.)/i, "µ").replace("2", "²");
  if (/^(%|points?)$/i.test(unit)) {
    return { base: "", size: 0.01 };
  }
  const [, prefix, base] = unit.match(/^([afpnµmkgt]?)(s|j|hz|v|w|a|m²)$/i) ?? [null, "", unit];
  // In any case of letters: no rate is in millihertz, and no time or energy in the millions.
  const isRate = base.toLowerCase() === "hz" && !/^mHz$/.test(unit);
  const prefixes = SI_PREFIXES.map((known) => known.toLowerCase());
  const at = isRate ? prefixes.lastIndexOf(prefix.toLowerCase()) : prefixes.indexOf(prefix.toLowerCase());
  const power = base.endsWith("²") ? 2 : 1;
  return { base: base.toLowerCase().replace(/(?<=..)s$/, ""), size: 1000 ** (power * (at - 6)) };
}

/** A value such as `0.93`, `93%`, `1,024` or `1.5nJ`, as a column with this unit holds it. */
function readValue(text, columnUnit) {
  const [, digits, unit] =
    text.match(/^([-+]?(?:\d{1,3}(?:,\d{3})+|\d*)\.?\d*(?:e[-+]?\d+)?)(\D*2?)$/i) ?? [];
  const number = /^0,/.test(digits) || !digits ? NaN : Number(digits.replaceAll(",", ""));
  const holdsFractions = HUNDREDTHS.includes(columnUnit);
  if (Number.isNaN(number) || !unit) {
    const isHundredths = columnUnit === "points" ? Math.abs(number) >= 1 : holdsFractions && number > 1;
    return isHundredths ? number / 100 : number;
  }
  const [given, wanted] = [readUnit(unit), readUnit(holdsFractions ? "" : columnUnit)];
  return given.base === wanted.base ? Number(((number * given.size) / wanted.size).toPrecision(15)) : NaN;
}

/** The index of a column that is named whole, or by its last parts. */
function findColumn(name, columns) {
  const wanted = name.toLowerCase();
  const named = columns.includes(wanted) ? [wanted] : columns.filter((known) => known.endsWith(`.${wanted}`));
  if (named.length !== 1) {
    throw new UnreadableTerm(named.length ? `it could be ${named.join(" or ")}` : `there is no column ${name}`);
  }
  return columns.indexOf(named[0]);
}

/** `table` has `columns`, `rows`, `unitOf(column)` and `text(cell, column)`, by index. */
function comparisonTest(term, table) {
  const [, name, operator, operand] = term.match(/^([^<>=!]+)(<=|>=|!=|<|>|=)([^<>=]+)$/) ?? [];
  if (!name) {
    throw new UnreadableTerm("a comparison is a column, one of < <= > >= = != and a value");
  }
  const column = findColumn(name, table.columns);
  const unit = table.unitOf(table.columns[column]);
  const number = readValue(operand, unit);
  const holds = COMPARISONS[operator];
  if (!Number.isNaN(number)) {
    // A cell equals the value that it is shown as.
    const shown = (cell) => readValue(table.text(cell, column).replace(" ", ""), unit);
    const order = (cell) => (operator.includes("=") && shown(cell) === number ? 0 : cellNumber(cell) - number);
    return (row) => holds(order(row[column]));
  }
  const hasWords = table.rows.some((row) => !isBlank(row[column]) && Number.isNaN(cellNumber(row[column])));
  if (!hasWords || !["=", "!="].includes(operator)) {
    throw new UnreadableTerm(`${operand} is not a number${unit ? ` in ${unit}` : ""}`);
  }
  return (row) => holds(Number(String(row[column] ?? "").toLowerCase() !== operand.toLowerCase()));
}

/** Words, but with a comparison and its unit in one. */
function splitTerms(filter) {
  const tight = filter.replace(/\s*([<>=≤≥≠]+|!=)\s*/g, (all, sign) => SPELLINGS[sign] ?? sign);
  const terms = [];
  for (const word of tight.split(/\s+/).map((text) => text.replace(/[,;]$/, "")).filter(Boolean)) {
    const isUnit = UNIT.test(word) && /[<>=].*\d$/.test(terms.at(-1) ?? "");
    terms.push(isUnit ? terms.pop() + word : word);
  }
  return terms;
}

/** Gives `{ test(row), complaints }`. Plain words are looked for in the columns `searched`. */
function readFilter(filter, table, searched) {
  const complaints = [];
  const tests = splitTerms(filter).map((term) => {
    const shows = (row, column) => table.text(row[column], column).toLowerCase().includes(term.toLowerCase());
    try {
      return /[<>=]/.test(term) ? comparisonTest(term, table) : (row) => searched.some((column) => shows(row, column));
    } catch (error) {
      if (!(error instanceof UnreadableTerm)) {
        throw error;
      }
      complaints.push(`Cannot read “${term}”: ${error.message}.`);
      return () => false;
    }
  });
  return { test: (row) => tests.every((test) => test(row)), complaints };
}
