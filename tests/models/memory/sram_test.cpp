#include "models/memory/sram.hpp"

#include "tests/models/block_bench.hpp"

namespace hdsim::tests {
namespace {

void with_sram(const std::function<void(models::Sram&, Client&)>& script) {
  in_simulation([&] {
    models::Sram sram("sram");
    Client client("client");
    client.bind(sram.socket);
    run_script([&] { script(sram, client); });
  });
}

TEST_CASE("an SRAM alone takes plain payloads at any byte address") {
  with_sram([](models::Sram& /*sram*/, Client& client) {
    const Bytes all = random_bytes(5000, 1);
    client.write(0, all);
    // A class is 63 rows, which 32 banks move in 2 cycles.
    CHECK(sc_core::sc_time_stamp() == after_cycles(1 + 10 * 2));
    CHECK(client.read(497, 7) == Bytes(&all[497], &all[504]));
    client.write(4999, {7});
    CHECK(client.read(4998, 2) == Bytes{all[4998], 7});
    Bytes two(2);
    CHECK(client.transport(tlm::TLM_READ_COMMAND, 4999, two) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(client.transport(tlm::TLM_READ_COMMAND, UINT64_MAX, two) ==
          tlm::TLM_ADDRESS_ERROR_RESPONSE);
  });
}

TEST_CASE(
    "an undervolted SRAM fails at its curve's rate, afresh on each read, and keeps its cells") {
  with_sram([](models::Sram& sram, Client& client) {
    const Bytes all = random_bytes(5000, 2);
    client.write(0, all);
    faultsim::ErrorCurve curve;
    curve.points = {{0.4, 0.1}, {0.6, 0.001}};
    curve.crash_v = 0.3;
    sram.set_supply(0.5, curve);
    const Bytes first = client.read(0, 5000);
    // 400 of 40,000 bits, give or take four standard deviations.
    CHECK(std::abs(bits_apart(first, all) - 400) < 80);
    CHECK(client.read(0, 5000) != first);
    CHECK_THROWS_AS(sram.set_supply(0.29, curve), std::invalid_argument);

    const std::uint64_t reads = count_of(sram, "read");
    Bytes cells(5001);
    tlm::tlm_generic_payload payload;
    models::prepare_read(payload, 0, cells);
    CHECK(client.socket->transport_dbg(payload) == 5000);
    cells.pop_back();
    CHECK(cells == all);
    CHECK(count_of(sram, "read") == reads);
  });
}

TEST_CASE("a part of a class meets the permanent faults that the whole does") {
  with_sram([](models::Sram& sram, Client& client) {
    faultsim::FaultConfig faults;
    faults.kinds = {faultsim::FaultKind::Permanent};
    faults.ber = 0.2;
    sram.set_faults(faults);
    const Bytes all = client.read(0, 5000);
    CHECK(all != Bytes(5000));
    CHECK(client.read(1480, 50) == Bytes(&all[1480], &all[1530]));
  });
}

}  // namespace
}  // namespace hdsim::tests
