#include "reproduce/measure.hpp"

#include <doctest/doctest.h>

#include "reproduce/figures.hpp"
#include "reproduce/finding.hpp"

namespace hdsim::reproduce {
namespace {

Observation timed(const char* data, const char* bits, double time_s) {
  Observation point;
  point.settings = {{"dataset", data}, {"model.bits", bits}};
  point.quantities = {{"infer.time_s", time_s}, {"train.time_s", 1}};
  return point;
}

/// The speed-up of one bit is 2 on a and 10 on b.
Observations two_data_sets() {
  return {timed("a", "32", 8), timed("a", "1", 4), timed("b", "32", 100), timed("b", "1", 10)};
}

Measure speedup_of_one_bit() {
  return {{"infer.time_s"},
          {{"model.bits", {"32"}}},
          {},
          Comparison{Comparison::Kind::Ratio, {"infer.time_s"}, {{"model.bits", {"1"}}}}};
}

Claim speedup_claim(double paper, Margin margin) {
  Claim claim;
  claim.name = "speedup";
  claim.paper = paper;
  claim.margin = margin;
  claim.measure = speedup_of_one_bit();
  return claim;
}

TEST_CASE("a ratio is taken on each data set, then averaged") {
  const Reading reading = take_reading(speedup_of_one_bit(), two_data_sets());
  CHECK(reading.complete());
  CHECK(reading.value == 6);
  CHECK(reading.by_data_set == std::map<std::string, double>{{"a", 2}, {"b", 10}});
}

TEST_CASE("an operand sums its quantities and averages its points") {
  const Measure measure{{"infer.time_s", "train.time_s"},
                        {{"dataset", {"A"}}},
                        {},
                        Comparison{Comparison::Kind::Difference, {"train.time_s"}, {}}};
  CHECK(take_reading(measure, two_data_sets()).value == (9 + 5) / 2 - 1);
}

TEST_CASE("a filter compares numbers by value and names by spelling") {
  const Settings settings{{"fraction", "0.8"}, {"protection", "bit-mask"}, {"metric", ""}};
  CHECK(admits({{"fraction", {"80%"}}, {"protection", {"none", "Bit_Mask"}}}, settings));
  CHECK(admits({{"metric", {""}}}, settings));
  CHECK_FALSE(admits({{"fraction", {"8"}}}, settings));
  CHECK_FALSE(admits({{"window", {""}}}, settings));
}

TEST_CASE("a voltage is safe only if all above it are") {
  Observations sweep;
  for (const auto& [volts, loss] : {std::pair{0.6, 0.0}, {0.5, 0.01}, {0.4, 0.03}, {0.3, 0.0}}) {
    Observation& point = sweep.emplace_back();
    point.settings = {{"dataset", "a"}, {"memory.voltage", std::to_string(volts)}};
    point.quantities = {{"voltage_v", volts}};
    point.loss.value = loss;
  }
  CHECK(take_reading({{"voltage_v"}, {}, 0.02, {}}, sweep).value == 0.5);
  CHECK(take_reading({{"voltage_v"}, {}, 0.05, {}}, sweep).value == 0.3);
  CHECK_FALSE(take_reading({{"voltage_v"}, {}, -0.01, {}}, sweep).complete());
}

TEST_CASE("the margin decides the verdict") {
  const auto verdict = [](double paper, Margin margin) {
    return judge({speedup_claim(paper, margin)}, two_data_sets(), false).front().verdict;
  };
  CHECK(verdict(5, {.amount = 0.2, .relative = true}) == Verdict::Reproduced);
  CHECK(verdict(5, {.amount = 0.19, .relative = true}) == Verdict::NotReproduced);
  CHECK(verdict(5, {.amount = 0.2}) == Verdict::NotReproduced);
  CHECK(verdict(1, {.at_least = true}) == Verdict::Reproduced);
  CHECK(verdict(7, {.at_least = true}) == Verdict::NotReproduced);
  CHECK(verdict(3, {.or_within_2x = true}) == Verdict::WithinTwofold);
  CHECK(verdict(12, {.or_within_2x = true}) == Verdict::WithinTwofold);
  CHECK(verdict(2.9, {.or_within_2x = true}) == Verdict::NotReproduced);
  CHECK(verdict(12.1, {.or_within_2x = true}) == Verdict::NotReproduced);
}

TEST_CASE("a claim is lost only by faring worse than is recorded for that kind of run") {
  Claim claim = speedup_claim(10, {.or_within_2x = true});
  claim.expected_quick = Verdict::WithinTwofold;
  CHECK(judge({claim}, two_data_sets(), false).front().lost());
  CHECK_FALSE(judge({claim}, two_data_sets(), true).front().lost());
}

TEST_CASE("a claim that agrees on some data sets does not pass without the others") {
  Observations points = two_data_sets();
  points.back().quantities.clear();
  const Claim claim = speedup_claim(2, {});

  SUBCASE("absent data is named, and excused") {
    points.back().lacks_data = true;
    const Finding finding = judge({claim}, points, false).front();
    CHECK(finding.verdict == Verdict::Incomplete);
    CHECK(finding.note() == "Absent: b.");
    CHECK_FALSE(finding.lost());
  }
  SUBCASE("a design that does not fit is not excused") {
    points.back().shortfall = "needs 500 BRAM36";
    const Finding finding = judge({claim}, points, false).front();
    CHECK(finding.verdict == Verdict::Incomplete);
    CHECK(finding.note() == "Not measured in full: on b, a design needs 500 BRAM36.");
    CHECK(finding.lost());
  }
}

TEST_CASE("errors of opposite sign do not cancel in a mean error") {
  Claim mean;
  mean.mean_error_of = "speed";
  Claim other = speedup_claim(100, {});
  other.name = "other";
  const std::vector<Claim> claims{speedup_claim(5, {}), speedup_claim(9, {}), other, mean};
  CHECK(judge(claims, two_data_sets(), false).back().reading.value == 2);
}

TEST_CASE("a curve follows its setting, under the paper's values") {
  Panel panel;
  panel.setting = "model.bits";
  panel.measure = speedup_of_one_bit();
  panel.curves = {{"b", {{"dataset", {"b"}}}, {{32, 12}}}};
  const report::Section section = draw_figure({"", "", {panel}}, {}, two_data_sets());

  const std::vector<report::Series>& series = section.charts.at(0).series;
  REQUIRE(series.size() == 2);
  REQUIRE(series[0].points.size() == 2);
  CHECK(series[0].points[0].y == 1);
  CHECK(series[0].points[1].x == 32);
  CHECK(series[0].points[1].y == 10);
  CHECK(series[1].overlays == "b");
  CHECK(series[1].points.at(0).y == 12);
}

}  // namespace
}  // namespace hdsim::reproduce
