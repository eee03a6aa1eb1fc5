const page = JSON.parse(document.getElementById("data").textContent);

if (page.study) {
  showStudy(new Study(page.study));
}
for (const { title, text, charts, table } of page.sections) {
  refill(addSection(title), [
    note(text),
    charts.length ? chartRow(...charts.map(plot)) : null,
    table.rows.length ? new DataTable(title, table).node : null,
  ]);
}
if (page.study) {
  showResolvedStudy(page.study);
}
