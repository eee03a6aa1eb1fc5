#include "report/report.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "platforms/budget.hpp"
#include "report/page_data.hpp"
#include "study/analysis/answer_tables.hpp"
#include "study/analysis/figures.hpp"
#include "study/analysis/verdict.hpp"
#include "study/analysis/voltage_sweeps.hpp"
#include "study/results/phase_tables.hpp"
#include "study/simulate/design.hpp"

namespace hdsim::report {
namespace {

/// Keeps one copy of what many points share, so that a point holds only its index.
template <typename Key>
class SharedItems {
 public:
  template <typename Make>
  std::size_t index(const Key& key, Make make) {
    const auto [entry, is_new] = indices_.try_emplace(key, items_.size());
    if (is_new) {
      items_.push_back(make());
    }
    return entry->second;
  }

  [[nodiscard]] const nlohmann::json& items() const { return items_; }

 private:
  std::map<Key, std::size_t> indices_;
  nlohmann::json items_ = nlohmann::json::array();
};

/// What one module takes for one inference.
struct ModuleEnergy {
  std::string module;
  std::string site;
  double dynamic_j = 0;
  double static_j = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees the 0 that the compiler writes.
  auto operator<=>(const ModuleEnergy&) const = default;
};
HDSIM_JSON(ModuleEnergy, module, site, dynamic_j, static_j)

std::vector<ModuleEnergy> energy_by_module(const platforms::Design& design,
                                           const platforms::PhaseResult& inference) {
  std::vector<ModuleEnergy> modules;
  for (const energy::Item& item : price(design, inference).items) {
    auto module = std::ranges::find_if(modules, [&](const ModuleEnergy& known) {
      return known.module == item.module && known.site == name_of(item.site);
    });
    if (module == modules.end()) {
      module = modules.insert(module, {item.module, std::string(name_of(item.site))});
    }
    (item.is_static ? module->static_j : module->dynamic_j) +=
        item.energy_j() / static_cast<double>(inference.samples);
  }
  return modules;
}

nlohmann::json timing_data(const study::PlatformRecord& platform) {
  nlohmann::json phases = nlohmann::json::array();
  for (const platforms::PhaseResult& phase : platform.simulation.phases) {
    nlohmann::json modules = nlohmann::json::array();
    for (const ModuleActivity& module : phase.modules) {
      modules.push_back({module.module, study::to_seconds(module.busy_ps),
                         study::to_seconds(module.starved_ps),
                         study::to_seconds(module.blocked_ps)});
    }
    phases.push_back({{"name", name_of(phase.phase)},
                      {"samples", phase.samples},
                      {"time_s", phase.time_s},
                      {"bottleneck", phase.bottleneck},
                      {"modules", std::move(modules)}});
  }
  return phases;
}

/// Adds what the charts need of each point beyond its row of `results.csv`.
void add_point_details(nlohmann::json& study, const study::Results& results) {
  SharedItems<ModuleEnergy> energies;
  SharedItems<platforms::BlockBudget> blocks;
  SharedItems<const study::PlatformRecord*> timings;
  constexpr std::array standings{"meets", "unsure", "misses"};
  study::Designer designer;
  nlohmann::json details = nlohmann::json::array();
  for (const study::PointResult& point : results.points) {
    const study::ModelRecord& model = *point.model;
    nlohmann::json detail{
        {"input", point.rank.task},
        {"goal_accuracy", point.judgement.goal_accuracy},
        {"standing", standings.at(static_cast<std::size_t>(point.last_word().standing))},
        {"safe_loss", point.goal.safe_loss()},
        {"objective", objective_of(point).name}};
    if (point.feasible()) {
      detail["timing"] =
          timings.index(point.platform.get(), [&] { return timing_data(*point.platform); });
      const platforms::Design design =
          designer.design(results.point(point), model, point.platform.get());
      for (const ModuleEnergy& module : energy_by_module(design, point.inference())) {
        detail["energy"].push_back(energies.index(module, [&] { return module; }));
      }
      for (const platforms::BlockBudget& block : budget(design, point.platform->service())) {
        detail["blocks"].push_back(blocks.index(block, [&] {
          return nlohmann::json{block.module, block.area_m2, block.static_w, block.dynamic_w};
        }));
      }
    }
    details.push_back(std::move(detail));
  }
  study["details"] = std::move(details);
  study["energies"] = energies.items();
  study["blocks"] = blocks.items();
  study["timings"] = timings.items();
}

/// Adds each point's confusion matrix or, where that would swell the page, only the chosen one's.
void add_answers(nlohmann::json& study, const study::Results& results,
                 std::optional<std::size_t> chosen) {
  constexpr std::size_t most_cells = 100'000;
  std::size_t cells = 0;
  for (const study::PointResult& point : results.points) {
    for (const auto& answers : point.replicates.front().tested().confusion.classes) {
      cells += answers.size();
    }
  }
  SharedItems<std::vector<std::string>> names;
  for (std::size_t index = 0; index < results.points.size(); ++index) {
    const study::PointResult& point = results.points[index];
    if (point.feasible() && (cells <= most_cells || index == chosen)) {
      nlohmann::json& detail = study["details"][index];
      detail["names"] =
          names.index(point.model->class_names, [&] { return point.model->class_names; });
      for (const auto& [pair, counts] : confusion_of(point)) {
        detail["answers"].push_back({pair.first, pair.second, counts.clean, counts.faulty});
      }
    }
  }
  study["class_names"] = names.items();
}

void add_vulnerabilities(nlohmann::json& study, const study::Results& results) {
  SharedItems<const study::ModelRecord*> tables;
  for (std::size_t index = 0; index < results.points.size(); ++index) {
    const study::PointResult& point = results.points[index];
    const auto table_data = [&point] {
      const faultsim::Vulnerability table = vulnerability_of(point).value();
      nlohmann::json data{{"flips", table.flips}};
      for (std::size_t label = 0; label < table.changed.size(); ++label) {
        data["classes"].push_back(
            {{"name", point.model->class_name(label)}, {"changed", table.changed[label]}});
      }
      return data;
    };
    if (point.model->vulnerability) {
      study["details"][index]["vulnerability"] = tables.index(point.model.get(), table_data);
    }
  }
  study["vulnerabilities"] = tables.items();
}

nlohmann::json sweeps_data(const study::Results& results) {
  nlohmann::json sweeps = nlohmann::json::array();
  for (const study::VoltageSweep& sweep : voltage_sweeps(results)) {
    nlohmann::json data{{"points", sweep.points},
                        {"safe_v", sweep.safe.value_v},
                        {"low_v", sweep.safe.low_v},
                        {"high_v", sweep.safe.high_v}};
    if (sweep.chips) {
      std::map<std::optional<double>, std::size_t> histogram;
      for (const std::optional<double>& vmin_v : sweep.chips->vmin_v) {
        ++histogram[vmin_v];
      }
      for (const auto& [vmin_v, chips] : histogram) {
        data["chips"].push_back({{"safe_v", vmin_v}, {"count", chips}});
      }
      data["neediest_chip"] =
          results.points[sweep.points.front()].first_trial + sweep.chips->worst_chip;
    }
    sweeps.push_back(std::move(data));
  }
  return sweeps;
}

Section constants_section(const study::Study& study) {
  Section section{"Hardware constants",
                  "The constants in force that are not swept, and the grounds for each."};
  section.table.columns = {"key",       "meaning", "value", "unit",
                           "plausible", "preset",  "basis", "grounds"};
  for (const study::Constant& constant : study.constants()) {
    const Provenance& provenance = constant.provenance;
    const auto& range = provenance.range;
    section.table.rows.push_back({constant.key, constant.meaning, constant.value, constant.unit,
                                  range ? fmt::format("{} to {}", (*range)[0], (*range)[1]) : "",
                                  constant.preset, std::string(name_of(provenance.basis)),
                                  provenance.note});
  }
  return section;
}

}  // namespace

void write_report(std::ostream& stream, const study::Results& results) {
  const study::Study& study = results.study;
  const study::Decision decision = decide(results);
  nlohmann::json data{{"description", study.description()},  {"size", study.size()},
                      {"keys", study.swept_keys()},

                      {"min_yield", study.goal().min_yield}, {"chosen", decision.chosen},
                      {"qualifies", decision.qualifies},     {"front", pareto_front(results)},
                      {"yaml", results.resolved_yaml}};
  data["table"] = point_table(results);
  for (const study::Figure& figure : study::figures()) {
    data["figures"].push_back(
        {{"name", figure.name}, {"title", figure.title}, {"unit", figure.unit}});
  }
  data["sweeps"] = sweeps_data(results);
  add_point_details(data, results);
  add_answers(data, results, decision.chosen);
  add_vulnerabilities(data, results);
  data["max_silent_rate"] = study.goal().max_silent_rate;
  data["min_recall"] = study.goal().min_recall;
  data["swept"] = nlohmann::json::object();
  for (std::size_t index = 0; index < study.swept_keys().size(); ++index) {
    const study::SweptKey key = study.swept_key(index);
    data["swept"][study.swept_keys()[index]] = {
        {"unit", key.unit},
        {"is_list", key.is_list},
        {"is_choice", key.kind == study::SweptKey::Kind::Choice},
        {"folder", key.shared_folder}};
  }
  const study::Verdict words = verdict(results, decision);
  write_page(stream,
             {study.name(), words.answer, words.detail, {constants_section(study)}, words.remarks},
             std::move(data));
}

}  // namespace hdsim::report
