const page = JSON.parse(document.getElementById("data").textContent);

if (page.study) {
  showStudy(new Study(page.study));
}
for (const { title, text, charts, table } of page.sections) {
  const options = page.study ? { pageSize: 15 } : {};
  refill(addSection(title), [
    note(text),
    charts.length ? chartRow(...charts.map(plot)) : null,
    table.rows.length ? new DataTable(title, table, options).node : null,
  ]);
}
if (page.study) {
  showResolvedStudy(page.study);
}
