// The colours of the charts, which follow the reader's theme. Print is always light.

// Okabe and Ito's colours, which colour-blind readers tell apart. The seventh is the ink's.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "", "#8c8c8c"];
const [BLUE, VERMILION, , , ORANGE] = COLOURS;
const FONT = "system-ui, sans-serif";

const LIGHT = {
  paper: "#ffffff",
  ink: "#1c2430",
  muted: "#5a6575",
  grid: "#e9ecf0",
  faint: "#b9c0ca",
  blue: BLUE,
};
const DARK = {
  paper: "#14181f",
  ink: "#e4e8ee",
  muted: "#a3adbb",
  grid: "#2a313c",
  faint: "#66707e",
  blue: "#2f8be6",
};

const theme = { printing: false };
const darkness = matchMedia("(prefers-color-scheme: dark)");
/** What must be drawn again when the theme changes. */
const themedDrawers = [];

function applyTheme(printing = theme.printing) {
  Object.assign(theme, darkness.matches && !printing ? DARK : LIGHT, { printing });
  [COLOURS[0], COLOURS[6]] = [theme.blue, theme.ink];
  Object.assign(Chart.defaults, { color: theme.muted, borderColor: theme.grid });
  themedDrawers.forEach((draw) => draw());
}

applyTheme();
darkness.addEventListener("change", () => theme.printing || applyTheme());
