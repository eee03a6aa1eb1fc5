#include "cli/summary.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include <fmt/format.h>

#include "cli/text_layout.hpp"
#include "formats/display.hpp"
#include "study/analysis/figures.hpp"
#include "study/analysis/verdict.hpp"
#include "study/analysis/voltage_sweeps.hpp"

namespace hdsim::cli {
namespace {

using study::PointResult;

constexpr std::size_t most_points_in_full = 40;
constexpr std::size_t most_excerpt_rows = 16;

/// The last part of a key, if no other swept key ends in the same.
std::string short_title(const std::string& key, const std::vector<std::string>& keys) {
  const std::string last = key.substr(key.rfind('.') + 1);
  const auto alike =
      std::ranges::count_if(keys, [&](const std::string& other) { return other.ends_with(last); });
  return alike == 1 ? last : key;
}

std::vector<TextColumn> swept_columns(const study::Study& study,
                                      const std::vector<std::size_t>& positions) {
  std::vector<TextColumn> columns;
  for (const std::string& key : study.swept_keys()) {
    columns.push_back({short_title(key, study.swept_keys()), {}});
  }
  for (const std::size_t position : positions) {
    const std::vector<std::string> values = study.swept_values(position);
    for (std::size_t index = 0; index < values.size(); ++index) {
      columns[index].cells.push_back(values[index].empty() ? "-" : values[index]);
    }
  }
  return columns;
}

std::string figure_text(const study::Figure& figure, const PointResult& point) {
  const std::optional<double> value = to_number(figure.at(point));
  if (!point.feasible() || !value) {
    return figure.name == "accuracy" ? "infeasible" : "";
  }
  if (figure.unit.empty()) {
    const Cell cell = figure.at(point);
    return std::holds_alternative<double>(cell) ? fmt::format("{:.2g}", *value) : cell_text(cell);
  }
  return figure.unit == "%" || figure.unit == "points" ? fmt::format("{:.2f}%", 100 * *value)
         : figure.unit == "V"                          ? fmt::format("{:.3f}", *value)
                                                       : with_si_prefix(*value, figure.unit);
}

void print_points(const study::Results& results, const std::vector<std::size_t>& indices) {
  std::vector<std::size_t> positions;
  positions.reserve(indices.size());
  for (const std::size_t index : indices) {
    positions.push_back(results.points[index].position);
  }
  std::vector<study::Figure> figures(study::figures().begin(), study::figures().end());
  std::ranges::sort(figures, {}, [](const study::Figure& figure) { return figure.brief.place; });
  std::vector<TextColumn> columns = swept_columns(results.study, positions);
  for (const study::Figure& figure : figures) {
    const auto is_wanted = figure.brief.is_wanted;
    if (figure.brief.place > 0 &&
        (is_wanted == nullptr || std::ranges::any_of(results.points, is_wanted))) {
      columns.push_back({std::string(figure.brief.heading), {}, figure.brief.dispensability});
      for (const std::size_t index : indices) {
        columns.back().cells.push_back(figure_text(figure, results.points[index]));
      }
    }
  }
  print_columns(std::move(columns));
}

/// The point of each sweep that is at its lowest safe voltage.
std::vector<std::size_t> points_at_vmin(const study::Results& results) {
  std::vector<std::size_t> indices;
  for (const study::VoltageSweep& sweep : voltage_sweeps(results)) {
    std::ranges::copy_if(sweep.points, std::back_inserter(indices), [&](std::size_t index) {
      return sweep.points.size() > 1 && results.points[index].voltage_v == sweep.safe.value_v;
    });
  }
  return indices;
}

void print_excerpt(const study::Results& results) {
  std::vector<std::size_t> shown = points_at_vmin(results);
  if (!shown.empty() && shown.size() <= most_excerpt_rows) {
    fmt::print("Of {} points, each design at its lowest safe voltage:\n", results.points.size());
  } else {
    const std::vector<std::size_t> front = pareto_front(results);
    const std::size_t rows = std::min(front.size(), most_excerpt_rows);
    shown.clear();
    for (std::size_t row = 0; row < rows; ++row) {
      shown.push_back(front[rows == 1 ? 0 : row * (front.size() - 1) / (rows - 1)]);
    }
    fmt::print("Of {} points, {} of the {} on the Pareto front:\n", results.points.size(), rows,
               front.size());
  }
  print_points(results, shown);
}

void print_remarks(const study::Results& results) {
  const auto& points = results.points;
  const auto remark = [&](const char* what,
                          const std::function<std::string(const PointResult&)>& cause) {
    const auto has_cause = [&](const PointResult& point) { return !cause(point).empty(); };
    if (const auto first = std::ranges::find_if(points, has_cause); first != points.end()) {
      print_paragraph(fmt::format("{} at {} of {} points, first at {}: {}.", what,
                                  std::ranges::count_if(points, has_cause), points.size(),
                                  describe_point(results.study, first->position), cause(*first)));
    }
  };
  remark("The design is infeasible", [](const PointResult& point) { return point.infeasibility; });
  remark("No goal can be met", [](const PointResult& point) { return point.doubt; });
  remark("The search has fewer lanes", study::note_on_lanes);
  remark("Training is infeasible", [](const PointResult& point) {
    return point.feasible() ? point.platform->training_shortfall : "";
  });
  if (points.size() == 1 && points.front().model->agreement) {
    const study::ModelRecord& model = *points.front().model;
    fmt::print("Without faults, {:.0f} of {} predictions agree with those in the imported file.\n",
               *model.agreement * static_cast<double>(model.shape.test_samples),
               model.shape.test_samples);
  }
}

}  // namespace

void print_summary(const study::Results& results, const std::filesystem::path& folder) {
  if (results.points.size() > most_points_in_full) {
    print_excerpt(results);
  } else {
    std::vector<std::size_t> all(results.points.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    print_points(results, all);
  }
  fmt::print("Latency and energy are per inference; the saving is in the associative memory.\n\n");
  print_remarks(results);
  const study::Verdict verdict = study::verdict(results, decide(results));
  print_paragraph(verdict.answer + " " + verdict.detail);
  for (const std::string& remark : verdict.remarks) {
    print_paragraph(remark);
  }
  fmt::print("Report: {}\n", (folder / "report.html").string());
}

}  // namespace hdsim::cli
