// Saves pictures and data as files.

function saveBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** As in results.csv, text that a spreadsheet would run as a formula gets a leading apostrophe. */
function csvField(cell) {
  let text = String(cell ?? "");
  if (/^[=+\-@\t\r]/.test(text) && !/^-[\d.]+(e[-+]?\d+)?$/.test(text)) {
    text = `'${text}`;
  }
  return /[,;\t"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveCsv(title, rows) {
  const lines = rows.map((row) => `${row.map(csvField).join(",")}\n`);
  saveBlob(`${slug(title)}.csv`, new Blob(lines, { type: "text/csv" }));
}

function savePicture(title, canvas) {
  canvas.toBlob((blob) => saveBlob(`${slug(title)}.png`, blob));
}
