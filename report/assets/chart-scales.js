// Turns the description of an axis into a scale of Chart.js.

function linearRange(values, ofBars) {
  const [least, most] = extent(ofBars ? [0, ...values] : values);
  const margin = 0.03 * (most - least || Math.abs(most) || 1);
  return [ofBars && least === 0 ? 0 : least - margin, most + margin];
}

function logarithmicRange(values, ofBars) {
  const [least, most] = extent(values.filter((value) => value > 0));
  return [ofBars ? 10 ** Math.floor(Math.log10(least / 1.2)) : least / 1.2, most * 1.2];
}

function decadeTicks(min, max) {
  const steps = max / min > 2000 ? [1] : max / min > 8 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 6, 8];
  const ticks = [];
  for (let exponent = Math.floor(Math.log10(min)); exponent <= Math.log10(max); ++exponent) {
    ticks.push(...steps.map((step) => Number(`${step}e${exponent}`)));
  }
  return ticks.filter((tick) => tick >= min && tick <= max);
}

/** A scale that holds the values and, if they are the lengths of bars, the bars' foot. */
function numberScale(axis, values, ofBars = false) {
  const { title, unit = "", logarithmic, reversed } = axis;
  const range = (logarithmic ? logarithmicRange : linearRange)(values, ofBars);
  const { min = range[0], max = range[1] } = axis;
  const ticks = axis.ticks ?? (logarithmic ? decadeTicks(min, max) : null);
  const shown = displayUnit(unit, Math.max(Math.abs(min), Math.abs(max)));
  // Across decades, each label takes its own prefix.
  const prefixEach = logarithmic && PREFIXED_UNITS.includes(unit);
  const format = (value) =>
    prefixEach
      ? formatValue(value, unit)
      : formatNumber(Number((value * shown.factor).toPrecision(6)), 6);
  return {
    type: logarithmic ? "logarithmic" : "linear",
    reverse: reversed,
    min,
    max,
    title: {
      display: true,
      text: unit ? `${title} (${prefixEach ? unit : shown.name})` : title,
      color: theme.ink,
    },
    ticks: { callback: format, maxRotation: 0, includeBounds: false },
    afterBuildTicks(scale) {
      scale.ticks = (ticks?.map((value) => ({ value })) ?? scale.ticks).filter(
        ({ value }) => value >= min && value <= max,
      );
    },
  };
}

function categoryScale(title, labels) {
  return {
    type: "category",
    labels,
    offset: true,
    grid: { display: false },
    title: { display: Boolean(title), text: title, color: theme.ink },
    ticks: { autoSkip: labels.length > 24 },
  };
}
