#include "platforms/board.hpp"

#include <bit>
#include <stdexcept>

#include <fmt/format.h>

#include "models/common/payload.hpp"
#include "os/files.hpp"
#include "os/workers.hpp"
#include "platforms/results_json.hpp"

// The SystemC library refers to sc_main even in a program with a main of its own.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

namespace hdsim::platforms {
namespace {

constexpr std::size_t trace_spans_per_module = 4000;

models::HardwareConfig hardware_in(const Design& design, Phase phase) {
  models::HardwareConfig hardware = design.platform.accelerator;
  hardware.clock_mhz = clock_mhz(design, phase);
  return hardware;
}

}  // namespace

Board::Board(const sc_core::sc_module_name& name, const Design& design, Phase phase,
             const RunOptions& options, const models::DatapathFactory& make_datapath)
    : sc_module(name),
      map(design),
      accelerator("accelerator", hardware_in(design, phase), design.classifier, options.monitored,
                  make_datapath),
      wiring_(options.monitored),
      trace_stem_(options.trace) {
  if (design.platform.input == Input::Ddr) {
    ddr_.emplace("ddr", design.platform.ddr);
  } else {
    stream_.emplace("stream", accelerator.clock(), design.platform.accelerator.bus.width_bits);
  }
  wiring_.bind(host.bus, accelerator.registers);
  const models::HardwareConfig& hardware = design.platform.accelerator;
  wiring_.bind(
      accelerator.dma, memory_socket(),
      models::BurstRules{std::bit_floor(hardware.bus.width_bits / 8), hardware.dma.power_of_two});
  accelerator.interrupt.bind(interrupt_);
  host.interrupt.bind(interrupt_);
}

void Board::poke(std::uint64_t address, std::span<const std::byte> bytes) {
  tlm::tlm_generic_payload payload;
  models::prepare_write(payload, address,
                        {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  debug_access(payload);
}

void Board::peek(std::uint64_t address, std::span<std::byte> bytes) {
  tlm::tlm_generic_payload payload;
  models::prepare_read(payload, address,
                       {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
  debug_access(payload);
}

void Board::debug_access(tlm::tlm_generic_payload& payload) {
  if (memory_socket().get_base_export()->transport_dbg(payload) != payload.get_data_length()) {
    throw std::out_of_range("a record lies outside the board's memory");
  }
}

tlm::tlm_target_socket<>& Board::memory_socket() {
  if (ddr_) {
    return ddr_->socket;
  }
  return stream_->socket;
}

Totals Board::measure(const std::function<void()>& work) {
  const Totals before = totals();
  work();
  return totals().add(before, -1);
}

Totals Board::totals() {
  std::vector<ModuleActivity> activities;
  for (const models::Module* module : models::modules_under(*this)) {
    activities.push_back(module->activity());
  }
  const sc_core::sc_time& now = sc_core::sc_time_stamp();
  return {models::picoseconds(now), accelerator.clock().edge_at(now),
          ddr_ ? ddr_->bytes_moved() : 0, std::move(activities)};
}

void Board::trace(Phase phase) {
  if (trace_stem_.empty()) {
    return;
  }
  models::Trace& trace = traces_.emplace_back(phase, trace_spans_per_module).second;
  for (models::Module* module : models::modules_under(*this)) {
    module->record_to(trace);
  }
}

void Board::write_traces() const {
  for (const auto& entry : traces_) {
    const std::string stem = fmt::format("{}-{}", trace_stem_.string(), name_of(entry.first));
    write_file(stem + ".vcd", [&](std::ostream& out) { entry.second.write_vcd(out); });
    write_file(stem + ".json", [&](std::ostream& out) { entry.second.write_chrome_json(out); });
  }
}

Simulation run_on_board(const Design& design, Phase phase, const RunOptions& options,
                        const std::function<Simulation(Board&)>& program,
                        const models::DatapathFactory& make_datapath) {
  const std::string answer = run_in_child([&] {
    // A warning means that a model was misused, and then no result can be trusted.
    sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
    tlm::tlm_global_quantum::instance().set({options.quantum_s, sc_core::SC_SEC});
    Board board("board", design, phase, options, make_datapath);
    Simulation simulation;
    board.host.run([&] { simulation = program(board); });
    board.write_traces();
    return nlohmann::json(simulation).dump();
  });
  return nlohmann::json::parse(answer).get<Simulation>();
}

}  // namespace hdsim::platforms
