#include "gates/cell_views.hpp"
#include "gates/memories.hpp"
#include "tests/fuzz/fuzz_input.hpp"

// The RTL's library links SystemC, which refers to this.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hdsim;
  tests::parse_or_refuse([&] {
    const gates::Liberty liberty(tests::as_text(data, size), "fuzz.lib");
    tests::parse_or_refuse([&] { return macros_of(liberty, liberty.supply_v()); });
    const gates::Kit kit(liberty);
    return mapping_rules(kit) + gate_library(kit) + simulation_models(kit);
  });
  return 0;
}
