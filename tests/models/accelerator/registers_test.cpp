#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <set>
#include <stdexcept>
#include <vector>

#include <doctest/doctest.h>
#include <tlm_utils/simple_initiator_socket.h>

#include "models/trainer/trainer.hpp"
#include "tests/models/accelerator/register_rig.hpp"

namespace hdsim::tests {
namespace {

template <typename Block>
const Block& block(const std::string& name) {
  return dynamic_cast<Block&>(
      *sc_core::sc_find_object(("rig.accelerator.pipeline." + name).c_str()));
}

/// Answers each query with its index, a microsecond after it came.
class CountingDatapath : public models::Datapath {
 public:
  explicit CountingDatapath(const sc_core::sc_module_name& name) : Datapath(name) {
    input.bind(in_);
    out_.bind(output);
    in_.register_b_transport(this, &CountingDatapath::answer);
  }

  [[nodiscard]] bool accepts(const models::Task& task) const override { return !task.trains(); }
  void begin(const models::Task& task) override { left_ = task.count; }
  sc_core::sc_time drain() override {
    while (left_ > 0) {
      wait(answered_);
    }
    return last_;
  }
  std::uint32_t take_status() override { return 0; }
  void set_faults(const faultsim::FaultConfig& /*faults*/) override {}
  void set_trial(std::uint64_t /*trial*/) override {}
  faultsim::FlipCounts take_flips() override { return {}; }

 private:
  void answer(tlm::tlm_generic_payload& query, sc_core::sc_time& delay) {
    auto index = static_cast<models::Prediction>(query.get_address());
    tlm::tlm_generic_payload payload;
    models::prepare_write(payload, index, {reinterpret_cast<std::uint8_t*>(&index), sizeof index});
    delay += sc_core::sc_time(1, sc_core::SC_US);
    out_->b_transport(payload, delay);
    query.set_response_status(tlm::TLM_OK_RESPONSE);
    last_ = sc_core::sc_time_stamp() + delay;
    --left_;
    answered_.notify();
  }

  tlm_utils::simple_target_socket<CountingDatapath> in_{"in"};
  tlm_utils::simple_initiator_socket<CountingDatapath> out_{"out"};
  std::uint64_t left_ = 0;
  sc_core::sc_time last_;
  sc_core::sc_event answered_;
};

void drive_registers(const std::function<void(RegisterRig&)>& program,
                     const models::DatapathFactory& datapath = {}) {
  in_simulation([&] {
    RegisterRig rig("rig", datapath);
    run_script([&] { program(rig); });
  });
}

TEST_CASE("the registers describe the classifier, also to a debugger") {
  drive_registers([](RegisterRig& rig) {
    std::array<std::uint32_t, 8> words{};
    const std::span bytes(reinterpret_cast<std::uint8_t*>(words.data()), sizeof words);
    const std::array<std::uint32_t, 8> expected{0x48444341, 2, 0, 100, 3, 8, 1, 0};
    CHECK(rig.transport(tlm::TLM_READ_COMMAND, 0, bytes) == tlm::TLM_OK_RESPONSE);
    CHECK(words == expected);
    CHECK(rig.delay == models::Clock(173).time_of(16));

    words = {};
    tlm::tlm_generic_payload payload;
    models::prepare_read(payload, 0, bytes);
    CHECK(rig.bus->transport_dbg(payload) == 32);
    CHECK(words == expected);
    payload.set_address(0x70);
    CHECK(rig.bus->transport_dbg(payload) == 8);
    tlm::tlm_dmi dmi;
    CHECK(!rig.bus->get_direct_mem_ptr(payload, dmi));
  });
}

TEST_CASE("the registers answer a bad access with an error and stay as they were") {
  drive_registers([](RegisterRig& rig) {
    std::array<std::uint8_t, 8> data{1, 1, 1, 1, 1, 1, 1, 1};
    CHECK(rig.transport(tlm::TLM_READ_COMMAND, 0x74, data) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(rig.transport(tlm::TLM_WRITE_COMMAND, UINT64_MAX, data) ==
          tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(rig.transport(tlm::TLM_WRITE_COMMAND, 0x1c, data) == tlm::TLM_COMMAND_ERROR_RESPONSE);
    CHECK(rig.transport(tlm::TLM_IGNORE_COMMAND, 0x20, data) == tlm::TLM_OK_RESPONSE);
    CHECK(rig.read(Register::Status) == 0);
    CHECK(rig.read(Register::InterruptEnable) == 0);
  });
}

TEST_CASE("the registers honour byte enables and the streaming width") {
  drive_registers([](RegisterRig& rig) {
    std::array<std::uint8_t, 8> data{1, 2, 3, 4, 5, 6, 7, 8};
    std::array<std::uint8_t, 2> enables{TLM_BYTE_ENABLED, TLM_BYTE_DISABLED};
    rig.write(Register::First, 0xaabbccdd);
    rig.transport(tlm::TLM_WRITE_COMMAND, 0x40, data, [&](tlm::tlm_generic_payload& payload) {
      payload.set_byte_enable_ptr(enables.data());
      payload.set_byte_enable_length(2);
    });
    CHECK(rig.read(Register::First) == 0xaa03cc01);
    CHECK(rig.read(Register::Count) == 0x00070005);

    rig.transport(tlm::TLM_WRITE_COMMAND, 0x40, data,
                  [](tlm::tlm_generic_payload& payload) { payload.set_streaming_width(4); });
    CHECK(rig.read(Register::First) == 0x08070605);
    CHECK(rig.read(Register::Count) == 0x00070005);
  });
}

TEST_CASE("a write may span a read-only register if it enables none of its bytes") {
  drive_registers([](RegisterRig& rig) {
    std::array<std::uint8_t, 8> data{9, 9, 9, 9, 1, 0, 0, 0};
    std::array<std::uint8_t, 8> enables{0, 0, 0, 0, TLM_BYTE_ENABLED};
    const auto masked = [&](tlm::tlm_generic_payload& payload) {
      payload.set_byte_enable_ptr(enables.data());
      payload.set_byte_enable_length(8);
    };
    CHECK(rig.transport(tlm::TLM_WRITE_COMMAND, 0x1c, data, masked) == tlm::TLM_OK_RESPONSE);
    CHECK(rig.read(Register::InterruptEnable) == 1);
    CHECK(rig.read(Register::Status) == 0);
    CHECK(rig.transport(tlm::TLM_WRITE_COMMAND, 0x58, data, masked) ==
          tlm::TLM_COMMAND_ERROR_RESPONSE);
  });
}

TEST_CASE("a command that cannot be carried out is refused, and the next one works") {
  drive_registers([](RegisterRig& rig) {
    constexpr std::uint32_t refused = status::done | status::refused;
    rig.write(Register::Batch, 4);
    CHECK(rig.execute(Command{0}, 1) == refused);
    CHECK(rig.execute(Command::Infer, 1) == refused);  // There is no encoder.
    CHECK(rig.execute(Command::LoadModel, 4) == refused);
    CHECK(rig.execute(Command::Retrain, 1, option::encoded) == refused);
    CHECK(rig.execute(Command::Quantize, 0) == status::done);
    CHECK(rig.execute(Command::Restore, 0) == refused);
    CHECK(rig.execute(Command::Bundle, 1, option::encoded) == refused);
    CHECK(rig.execute(Command::Infer, 0, option::encoded) == status::done);

    rig.start(Command::Retrain, 9, option::encoded);
    rig.start(Command::SaveModel, 1);
    CHECK(rig.read(Register::Status) == (status::busy | status::refused));
    CHECK(rig.finish() == refused);
    CHECK(block<models::Trainer>("trainer").learner().model().epochs.at(0).samples == 9);
  });
}

TEST_CASE("bad addresses and labels are reported, and the pipeline drains") {
  drive_registers([](RegisterRig& rig) {
    rig.write(Register::SourceHigh, 1);
    CHECK(rig.execute(Command::Infer, 5, option::encoded) == (status::done | status::bus_error));
    rig.write(Register::SourceHigh, 0);
    CHECK(rig.execute(Command::Infer, 5, option::encoded) == status::done);

    const std::array<std::uint8_t, 2> label{3, 0};
    tlm::tlm_generic_payload payload;
    models::prepare_write(payload, 13, label);
    rig.ddr.socket.get_base_export()->transport_dbg(payload);
    CHECK(rig.execute(Command::Bundle, 1, option::encoded) == (status::done | status::bad_label));
  });
}

TEST_CASE("every command meets fresh faults, unless the host writes FIRST to replay some") {
  drive_registers([](RegisterRig& rig) {
    faultsim::FaultConfig faults;
    faults.ber = 0.2;
    rig.accelerator.datapath().set_faults(faults);
    const auto flips_of = [&rig](Command command, std::uint32_t count = 1) {
      CHECK(rig.execute(command, count, option::encoded) == status::done);
      return rig.accelerator.datapath().take_flips().total();
    };
    std::vector<std::uint64_t> flips(6);
    std::ranges::generate(flips, [&] { return flips_of(Command::Infer); });
    CHECK(std::set(flips.begin(), flips.end()).size() >= 5);

    rig.write(Register::First, 0);
    CHECK(flips_of(Command::Infer, 6) ==
          std::accumulate(flips.begin(), flips.end(), std::uint64_t{0}));
    rig.write(Register::First, 2);
    CHECK(flips_of(Command::Infer) == flips[2]);
    const std::uint64_t after_replay = flips_of(Command::Infer);
    rig.write(Register::First, 6);
    CHECK(flips_of(Command::Infer) == after_replay);

    rig.write(Register::First, 0);
    CHECK(flips_of(Command::SaveModel, 3) != flips_of(Command::SaveModel, 3));
  });
}

TEST_CASE("a time past the last that SystemC can count is an error") {
  in_simulation([] {
    const models::Clock kilohertz(0.001);
    CHECK(kilohertz.time_of(18'000'000'000).to_seconds() == doctest::Approx(1.8e7));
    CHECK_THROWS_AS(static_cast<void>(kilohertz.time_of(19'200'000'000)), std::overflow_error);
  });
}

TEST_CASE("a host far ahead of the kernel gets its interrupt at the right cycle") {
  drive_registers([](RegisterRig& rig) {
    const models::Clock clock(173);
    rig.delay = clock.time_of(1000);
    rig.start(Command::Quantize, 0);
    sc_core::wait(rig.interrupt.posedge_event());
    // Four writes and the start. Each class is swept in 12 cycles to measure it, and again, after
    // the guard's and the memory's latency, to store it.
    CHECK(sc_core::sc_time_stamp() == clock.time_of(1000 + 4 * 2 + 4 + 3 * (12 + 1 + 2 + 12)));
  });
}

TEST_CASE("another datapath takes the place of the pipeline") {
  const auto program = [](RegisterRig& rig) {
    CHECK(rig.execute(Command::Quantize, 0) == (status::done | status::refused));
    rig.write(Register::Destination, 4096);
    CHECK(rig.execute(Command::Infer, 3, option::encoded) == status::done);
    CHECK(sc_core::sc_time_stamp() > sc_core::sc_time(3, sc_core::SC_US));
    std::array<std::uint32_t, 3> answers{9, 9, 9};
    tlm::tlm_generic_payload payload;
    models::prepare_read(payload, 4096,
                         {reinterpret_cast<std::uint8_t*>(answers.data()), sizeof answers});
    rig.ddr.socket.get_base_export()->transport_dbg(payload);
    CHECK(answers == std::array<std::uint32_t, 3>{0, 1, 2});
  };
  drive_registers(program, [](const models::Blocks& /*blocks*/) {
    return std::make_unique<CountingDatapath>("counter");
  });
}

TEST_CASE("an accelerator elaborates from its defaults") {
  in_simulation([] {
    models::Accelerator accelerator("accelerator", models::HardwareConfig{});
    models::Ddr3 ddr("ddr", kc705_ddr);
    Client host("host");
    sc_core::sc_signal<bool> interrupt("interrupt");
    host.bind(accelerator.registers);
    accelerator.dma.bind(ddr.socket);
    accelerator.interrupt.bind(interrupt);
    run_script([&] { CHECK(host.read(12, 4) == Bytes{4000 % 256, 4000 / 256, 0, 0}); });
  });
}

TEST_CASE("the loader moves a class at the pace of the stream") {
  drive_registers([](RegisterRig& rig) {
    CHECK(rig.execute(Command::LoadModel, 3) == status::done);
    // 800 bits take 13 beats, and the ports only 9.
    const auto busy_ps = static_cast<double>(block<models::Module>("loader").activity().busy_ps);
    CHECK(busy_ps * 173e-6 == doctest::Approx(3 * (1 + 2 + 13)).epsilon(1e-4));
  });
}

}  // namespace
}  // namespace hdsim::tests
