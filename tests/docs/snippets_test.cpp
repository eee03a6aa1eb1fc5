// Each snippet is in a namespace of its own, where its includes do nothing since they came before.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include <doctest/doctest.h>
#include <tlm_utils/simple_target_socket.h>

#include "energy/bill.hpp"
#include "faultsim/trial_runner.hpp"
#include "models/accelerator/accelerator.hpp"
#include "models/common/payload.hpp"
#include "models/encoder/locality_encoder.hpp"
#include "models/guard/razor_guard.hpp"
#include "models/memory/sram.hpp"
#include "models/search/hamming_search.hpp"
#include "models/trainer/trainer.hpp"
#include "platforms/pricing.hpp"
#include "platforms/simulate.hpp"
#include "study/presets/load_preset.hpp"
#include "tests/models/simulation.hpp"

namespace encoder_page {
#include "encoder.inc"
}
namespace search_page {
#include "search.inc"
}
namespace memory_page {
#include "memory.inc"
}
namespace guard_page {
#include "guard.inc"
}
namespace trainer_page {
#include "trainer.inc"
}

namespace hdsim::tests {

// These three are fragments, which need only compile.
double faults_page(const hdc::Model& model, const hdc::Hypervectors& queries,
                   const std::vector<Label>& labels) {
#include "faults.inc"
  return loss.value;
}

std::pair<std::uint64_t, double> platform_page(const platforms::Design& design,
                                               const platforms::InferenceJob& job) {
#include "platform.inc"
  return {size.memory_bits, energy.total_j()};
}

double registers_page(const models::ClassifierConfig& classifier) {
#include "registers.inc"
  return memory_j;
}

TEST_CASE("the program on each block's page succeeds") {
  for (const auto program : {encoder_page::sc_main, search_page::sc_main, memory_page::sc_main,
                             guard_page::sc_main, trainer_page::sc_main}) {
    in_simulation([program] { CHECK(program(0, nullptr) == 0); });
  }
}

}  // namespace hdsim::tests
