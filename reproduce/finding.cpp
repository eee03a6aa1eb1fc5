#include "reproduce/finding.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hdsim::reproduce {
namespace {

Reading mean_error(const std::string& prefix, const std::vector<Finding>& earlier) {
  Reading reading;
  double sum = 0;
  double count = 0;
  for (const Finding& finding : earlier) {
    if (!finding.claim.name.starts_with(prefix)) {
      continue;
    }
    reading.absent.insert(finding.reading.absent.begin(), finding.reading.absent.end());
    if (!finding.reading.obstacle.empty()) {
      reading.obstacle = finding.reading.obstacle;
    }
    if (finding.error) {
      sum += std::abs(*finding.error);
      reading.value = sum / ++count;
    }
  }
  return reading;
}

Verdict verdict_on(const Claim& claim, double simulated, double error) {
  constexpr double rounding = 1e-9;  // A value exactly on the margin's edge is within it.
  const Margin& margin = claim.margin;
  if (std::abs(error) <= margin.amount + rounding || (margin.at_least && simulated > claim.paper)) {
    return Verdict::Reproduced;
  }
  return margin.or_within_2x && simulated >= claim.paper / 2 && simulated <= claim.paper * 2
             ? Verdict::WithinTwofold
             : Verdict::NotReproduced;
}

std::string list_by_data_set(const Reading& reading) {
  std::vector<std::string> parts;
  for (const auto& [data, value] : reading.by_data_set) {
    parts.push_back(fmt::format("{} {:.4g}", data, value));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

std::string Finding::note() const {
  std::vector<std::string> sentences;
  if (!reading.absent.empty()) {
    sentences.push_back(fmt::format("Absent: {}.", fmt::join(reading.absent, ", ")));
  }
  if (!reading.obstacle.empty()) {
    sentences.push_back(fmt::format("Not measured in full: {}.", reading.obstacle));
  }
  if (!claim.note.empty()) {
    sentences.push_back(claim.note);
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

std::vector<Finding> judge(const std::vector<Claim>& claims, const Observations& observations,
                           bool quick) {
  std::vector<Finding> findings;
  for (const Claim& claim : claims) {
    Finding finding;
    finding.claim = claim;
    finding.expected = quick ? claim.expected_quick : claim.expected;
    finding.reading = claim.mean_error_of.empty() ? take_reading(claim.measure, observations)
                                                  : mean_error(claim.mean_error_of, findings);
    if (const std::optional<double> simulated = finding.reading.value) {
      finding.error = (*simulated - claim.paper) / (claim.margin.relative ? claim.paper : 1);
      if (finding.reading.complete()) {
        finding.verdict = verdict_on(claim, *simulated, *finding.error);
      }
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

Table claims_table(const std::vector<Finding>& findings) {
  Table table{{"claim", "paper", "simulated", "error", "role", "verdict", "note", "error_kind",
               "tolerance", "expected", "by_data_set"},
              {}};
  for (const Finding& finding : findings) {
    const Claim& claim = finding.claim;
    table.rows.push_back(
        {claim.name, claim.paper, to_cell(finding.reading.value), to_cell(finding.error),
         std::string(name_of(claim.role)), std::string(name_of(finding.verdict)), finding.note(),
         claim.margin.relative ? "relative" : "absolute", claim.margin.amount,
         std::string(name_of(finding.expected)), list_by_data_set(finding.reading)});
  }
  return table;
}

std::string tally(const std::vector<Finding>& findings) {
  std::vector<std::string> counts;
  for (const auto& [verdict, name] : names(Verdict{})) {
    if (const auto count = std::ranges::count(findings, verdict, &Finding::verdict); count > 0) {
      counts.insert(counts.begin(), fmt::format("{} {}", count, name));
    }
  }
  return fmt::format("Of {} claims: {}.", findings.size(), fmt::join(counts, ", "));
}

}  // namespace hdsim::reproduce
