#include "rtl/class_banks.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "hdc/score.hpp"

namespace hdsim::rtl {

ClassBanks::ClassBanks(const sc_core::sc_module_name& name, const models::Blocks& blocks,
                       const Model& model)
    : sc_module(name),
      memory("memory", blocks.memory),
      config_(blocks.memory),
      plan_(config_),
      guard_(plan_.layout, config_.model.protection, blocks.guard.seed),
      guard_ledger_("guard", memory.clock(), models::GuardPlan(blocks.guard).read),
      read_(model.port("class_read")),
      address_(model.port("class_address")),
      data_(model.port("class_data")),
      flags_(model.port("class_flags")),
      stored_norms_(model.port("stored_norms")),
      layout_(config_),
      norms_(plan_.layout.classes * norm_bits(config_.model)),
      class_{BitString(layout_.size()), BitString(layout_.size())} {
  socket_.bind(memory.socket);
  shown_.data = shown_.flags = BitString(plan_.rows_a_cycle * config_.hardware.port_bits);
}

sc_core::sc_time ClassBanks::write(std::size_t index, std::span<const std::uint8_t> words,
                                   const sc_core::sc_time& time) {
  std::vector<hdc::Word> values(plan_.layout.dimensions);
  hdc::unpack_words(words, plan_.layout.word_bits, values);
  const UInt128 norm = hdc::squared_norm(values);
  const std::size_t width = norm_bits(config_.model);
  for (std::size_t bit = 0; bit < width; ++bit) {
    norms_.set_field(index * width + bit, 1, static_cast<std::uint64_t>(norm >> bit) & 1U);
  }
  stored_norms_.set(norms_);
  std::ranges::copy(guard_.encode(words), port_.words().begin());
  return port_.write(index, time);
}

void ClassBanks::drive(models::Cycles edge) {
  if (!due_.empty() && due_.front().first <= edge) {
    data_.set(due_.front().second.data);
    flags_.set(due_.front().second.flags);
    due_.pop_front();
  }
}

void ClassBanks::sample(models::Cycles edge, std::uint64_t query) {
  if (!read_.is_high()) {
    return;
  }
  const models::SramHardware& banks = config_.hardware;
  const std::uint64_t depth = ceil_div(plan_.class_rows, plan_.banks.count);
  const std::uint64_t first_row = address_.value() % depth * plan_.banks.count;
  if (first_row == 0) {
    fetch(edge, query, address_.value() / depth);
  }
  for (std::size_t port = 0; port < plan_.rows_a_cycle; ++port) {
    if ((read_.bytes()[port / 8] >> (port % 8) & 1) == 0) {
      continue;
    }
    ++rows_read_;
    if (const std::size_t from = (first_row + port) * banks.port_bits; from < layout_.size()) {
      shown_.data.copy(port * banks.port_bits, class_.data, from, banks.port_bits);
      shown_.flags.copy(port * banks.port_bits, class_.flags, from, banks.port_bits);
    }
  }
  due_.emplace_back(edge + banks.latency_cycles, shown_);
}

void ClassBanks::fetch(models::Cycles edge, std::uint64_t query, std::size_t index) {
  models::ClassSideband& sideband = port_.sideband();
  sideband.query = query;
  port_.read(index, memory.clock().time_of(edge));
  const models::ClassSignals& signals = sideband.classes.front();
  const faultsim::Recovered recovered =
      guard_.recover({sideband.trial, query, index}, port_.words(), signals.flipped, signals.stuck);
  flips_ += recovered.flips;
  layout_.lay_out(port_.words(), class_.data);
  layout_.lay_out(recovered.flags, class_.flags);
  guard_ledger_.count();
}

faultsim::FlipCounts ClassBanks::finish_query() {
  if (std::exchange(rows_read_, 0) != plan_.layout.classes * plan_.class_rows) {
    throw std::logic_error("the RTL reads other rows than the platform counts");
  }
  return std::exchange(flips_, {});
}

}  // namespace hdsim::rtl
