// Writes numbers with their units.

const SI_PREFIXES = ["a", "f", "p", "n", "µ", "m", "", "k", "M", "G", "T"];
const PREFIXED_UNITS = ["s", "J", "Hz", "W", "Js"];
const HUNDREDTHS = ["%", "points"];

const isNumber = (value) => typeof value === "number";

function formatNumber(value, digits = 4) {
  const rounded = Number(value.toPrecision(digits));
  if (rounded !== 0 && Math.abs(rounded) < 1e-3) {
    return rounded.toExponential();
  }
  return Number.isInteger(value) ? value.toLocaleString("en-US") : String(rounded);
}

/** The unit in which to show values of about this size, and the factor that converts to it. */
function displayUnit(unit, size) {
  if (HUNDREDTHS.includes(unit)) {
    return { name: unit, factor: 100 };
  }
  if (PREFIXED_UNITS.includes(unit) && size > 0) {
    const thousands = Math.max(-6, Math.min(4, Math.floor(Math.log10(size * 1.0005) / 3)));
    return { name: SI_PREFIXES[thousands + 6] + unit, factor: 1000 ** -thousands };
  }
  return unit === "m²" ? { name: "mm²", factor: 1e6 } : { name: unit, factor: 1 };
}

function formatValue(value, unit = "") {
  if (!isNumber(value)) {
    return value ?? "";
  }
  const { name, factor } = displayUnit(unit, Math.abs(value));
  const number = HUNDREDTHS.includes(unit)
    ? (value * factor).toFixed(2).replace(/^-(0\.00)$/, "$1")
    : formatNumber(value * factor, unit ? 3 : 4);
  return name === "%" ? `${number}%` : `${number} ${name}`.trim();
}

/** Whether times or energies differ so much that they are better seen in the logarithm. */
const spansDecades = (unit, least, most) =>
  PREFIXED_UNITS.includes(unit) && least > 0 && most / least >= 16;

/** The least and the greatest of the numbers among the values. */
function extent(values) {
  const numbers = values.filter(isNumber);
  return [
    numbers.reduce((a, b) => Math.min(a, b), Infinity),
    numbers.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}
