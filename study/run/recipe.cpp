#include "study/run/recipe.hpp"

#include <fmt/format.h>

#include "rtl/sources.hpp"
#include "study/config/fingerprint.hpp"
#include "study/keys/provisos.hpp"
#include "study/simulate/design.hpp"
#include "study/simulate/engine.hpp"

namespace hdsim::study {

Recipe::Recipe(const Point& point, const ModelRecord& model, const Marks& marks, const Store& store)
    : timed(point) {
  const std::string& data = model.data_sha256;
  std::string particulars;
  if (point.memory.supply.mode == Supply::Mode::LowestSafe) {
    search.emplace(point.goal, marks);
    // A recall that this seed's model lacks even without faults is at least kept near what it is.
    if (const auto clean = Pool(model.clean.judged()).worst_recall(); search->min_recall > clean) {
      search->min_recall = clean.value_or(0) - point.goal.safe_loss();
    }
    particulars += fmt::format("tolerance={} {} {}\n", search->loss, search->min_yield.value_or(0),
                               search->min_recall.value_or(0));
    if (only::memory_sets_clock(point) || !only::with_sram.holds(point)) {
      particulars += fingerprint(point, Stage::Result);  // The search then looks at the clock too.
    }
  }
  if (engine_of(point).simulates_trials) {
    // The hardware changes no prediction, but this engine is there to show that.
    particulars += fingerprint(point, Stage::Timing);
  }
  // A user may edit the RTL between two runs.
  const std::string sources =
      engine_of(point).options.rtl ? rtl::identity_of(rtl::design_sources({})) : "";
  particulars += sources;
  trials_key = record_key(point, Stage::Trials, data, particulars);
  const bool shares_draws = !engine_of(point).simulates_trials && point.trials.count && !search;
  draw_key = shares_draws ? record_key(point, Stage::FaultDraw, data) : trials_key;

  if (search && only::memory_sets_clock(point)) {
    if (!store.has_record(trials_key)) {
      return;
    }
    timed = at_found_voltage(point, store.read<TrialsRecord>(trials_key));
  }
  platform_key = record_key(timed, Stage::Timing, data, sources);
}

}  // namespace hdsim::study
