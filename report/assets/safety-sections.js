// The sections on answers that go wrong unnoticed, and on the bits that cause them.

const SCRUB_KEY = "memory.upset.scrub_s";

const silenceSection = {
  title: "Silent errors",
  applies: (study) =>
    study.variedKeys.length > 0 &&
    study.has("silent_rate") &&
    (study.max_silent_rate !== null || study.has("scrub_time_s")),
  draw(view) {
    const { study, choose } = view;
    const key = choose("Against", keysFavouring(study, SCRUB_KEY, "memory.protection"));
    const slice = compare(view, key);
    const chart = (measure, guides = []) =>
      keyPlot(view, key, slice, measure, { title: `${study.figures[measure].title} against ${key}`, guides });
    const goal = { y: study.max_silent_rate, label: `goal ${formatValue(study.max_silent_rate, "")}` };
    return [
      note(
        "The silent rate is the share of the answers that faults change without an alarm. " +
          "Where none was seen, its 95% interval still reaches as high as the trials leave open.",
      ),
      chartRow(
        chart("silent_rate", study.max_silent_rate === null ? [] : [goal]),
        chart(key === SCRUB_KEY ? "scrub_energy_j" : "alarm_rate"),
      ),
    ];
  },
};

const vulnerabilitySection = {
  title: "Vulnerability",
  applies: (study) => study.vulnerabilities.length > 0,
  draw({ study }) {
    const { flips, classes } = study.vulnerabilities[study.details[study.selected].vulnerability];
    const harm = ({ changed }) => sumOf(changed, (count) => count);
    const worst = [...classes].sort((a, b) => harm(b) - harm(a)).slice(0, MAX_CLASSES_SHOWN);
    const shown = classes.filter((one) => worst.includes(one));
    const cells = shown.flatMap(({ name, changed }, y) =>
      changed.map((count, x) => ({
        x,
        y,
        value: count / flips,
        label: `Class ${name}, bit ${x}: ${formatNumber(count)} of ${formatNumber(flips)} flips`,
      })),
    );
    return [
      note(
        "Every bit of every class word is flipped alone, without protection, under every test row. " +
          "Bit 0 is the least significant." +
          (shown.length < classes.length ? ` These are the ${shown.length} worst of ${classes.length} classes.` : ""),
      ),
      chartRow(
        heatMap({
          title: "Single flips that change the answer (%)",
          subtitle: study.describe(study.selected),
          columnTitle: "Bit",
          rowTitle: "Class",
          columns: shown[0].changed.map((count, bit) => String(bit)),
          rows: shown.map(({ name }) => name),
          measure: { title: "Share", unit: "%", decimals: 3 },
          cells,
          savedRows: () => [
            ["class", "bit", "flips", "changed", "vulnerability"],
            ...classes.flatMap(({ name, changed }) => changed.map((count, bit) => [name, bit, flips, count, count / flips])),
          ],
        }),
      ),
    ];
  },
};
