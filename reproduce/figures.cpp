#include "reproduce/figures.hpp"

#include <map>
#include <utility>

#include "keys/quantity.hpp"

namespace hdsim::reproduce {
namespace {

void add_with_paper(report::Chart& chart, const report::Series& simulated,
                    const std::vector<report::ChartPoint>& paper) {
  if (simulated.points.empty()) {
    return;
  }
  chart.series.push_back(simulated);
  if (!paper.empty()) {
    chart.series.push_back(
        {simulated.name + " (paper)", report::Series::Mark::Marker, paper, simulated.name});
  }
}

void draw_claims(report::Chart& chart, const std::string& prefix,
                 const std::vector<Finding>& findings) {
  report::Series bars{chart.y.title, report::Series::Mark::Bar};
  std::vector<report::ChartPoint> paper;
  for (const Finding& finding : findings) {
    if (finding.claim.name.starts_with(prefix) && finding.reading.value) {
      const auto place = static_cast<double>(chart.categories.size());
      chart.categories.push_back(finding.claim.name.substr(prefix.size()));
      bars.points.push_back({place, *finding.reading.value});
      paper.push_back({place, finding.claim.paper});
    }
  }
  add_with_paper(chart, bars, paper);
}

void draw_curve(report::Chart& chart, const Panel& panel, const Curve& curve,
                const Observations& observations) {
  Measure measure = panel.measure;
  measure.where = amended(measure.where, curve.where);
  measure.where.erase(panel.setting);
  std::map<double, std::string> places;
  for (const Observation& point : observations) {
    const auto setting = point.settings.find(panel.setting);
    if (setting != point.settings.end() && admits(measure.where, point.settings)) {
      if (const std::optional<double> place = parse_quantity(setting->second, "")) {
        places[*place] = setting->second;
      }
    }
  }

  report::Series line{curve.name};
  for (const auto& [place, text] : places) {
    measure.where[panel.setting] = {text};
    if (const std::optional<double> value = take_reading(measure, observations).value) {
      line.points.push_back({place, *value});
    }
  }
  std::vector<report::ChartPoint> paper;
  for (const auto& [place, value] : curve.paper) {
    paper.push_back({place, value});
  }
  add_with_paper(chart, line, paper);
}

}  // namespace

report::Section draw_figure(const Figure& figure, const std::vector<Finding>& findings,
                            const Observations& observations) {
  report::Section section{figure.title, figure.text};
  for (const Panel& panel : figure.panels) {
    report::Chart chart{panel.title, panel.x, panel.y};
    if (!panel.claims.empty()) {
      draw_claims(chart, panel.claims, findings);
    }
    for (const Curve& curve : panel.curves) {
      draw_curve(chart, panel, curve, observations);
    }
    if (!chart.series.empty()) {
      section.charts.push_back(std::move(chart));
    }
  }
  return section;
}

}  // namespace hdsim::reproduce
