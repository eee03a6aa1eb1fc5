const page = JSON.parse(document.getElementById("data").textContent);

if (page.study) {
  showStudy(new Study(page.study));
}
for (const { title, text, charts, table } of page.sections) {
  const figures = element("div");
  const draw = () => refill(figures, [charts.length ? chartRow(...charts.map(plot)) : null]);
  refill(addSection(title), [
    note(text),
    figures,
    table.rows.length ? new DataTable(title, table).node : null,
  ]);
  themedDrawers.push(draw);
  draw();
}
if (page.study) {
  showResolvedStudy(page.study);
}
