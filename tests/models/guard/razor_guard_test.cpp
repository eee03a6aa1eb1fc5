#include "models/guard/razor_guard.hpp"

#include <set>

#include "models/memory/sram.hpp"
#include "tests/models/block_bench.hpp"

namespace hdsim::tests {
namespace {

/// Bytes of 5 in two classes, written and read through a guard while only bit 6 fails.
Bytes read_through(faultsim::Protection scheme, faultsim::FlipCounts& flips) {
  const models::ModelShape model{
      .classes = 2, .dimensions = 200, .word_bits = 8, .protection = {.scheme = scheme}};
  models::RazorGuard guard("guard", {.model = model});
  models::Sram sram("sram", {.model = model});
  Client client("client");
  client.bind(guard.clients[0]);
  guard.memory.bind(sram.socket);
  Bytes words;
  run_script([&] {
    client.write(0, Bytes(400, 9));
    client.write(100, Bytes(200, 5));
    CHECK(client.read(99, 2) == Bytes{9, 5});
    faultsim::FaultConfig faults;
    faults.ber = 0.5;
    faults.bit_positions = {6};
    sram.set_faults(faults);
    words = client.read(100, 200);
  });
  flips = guard.take_flips();
  return words;
}

TEST_CASE("each protection makes of a flipped bit what it says") {
  using enum faultsim::Protection;
  // The value of a word that was hit, and the tally that its flip goes to.
  using Counts = faultsim::FlipCounts;
  for (const auto& row : {std::tuple{None, 69, &Counts::silent},
                          {WordMask, 0, &Counts::masked},
                          {BitMask, 5, &Counts::masked},
                          {Parity, 0, &Counts::detected},
                          {Secded, 5, &Counts::corrected}}) {
    in_simulation([&] {
      const auto [scheme, damaged, tally] = row;
      Counts flips;
      const Bytes words = read_through(scheme, flips);
      CHECK(std::set(words.begin(), words.end()) ==
            std::set<std::uint8_t>{5, static_cast<std::uint8_t>(damaged)});
      CHECK(flips.*tally > 100);
      CHECK(flips.*tally == flips.total());
    });
  }
}

TEST_CASE("the table of protections is in the order of the enumerators") {
  for (const faultsim::Scheme& scheme : names(faultsim::Protection{})) {
    CHECK(&scheme_of(scheme.value) == &scheme);
  }
}

}  // namespace
}  // namespace hdsim::tests
