#include "models/encoder/encoder.hpp"

#include "hdc/words.hpp"

namespace hdsim::models {

Encoder::Encoder(const sc_core::sc_module_name& name, const EncoderConfig& config)
    : Stage(name, config.clock_mhz, config.stream.fifo_depth, config.encoder.sample_bytes(),
            EncoderPlan(config).sample_beats),
      encoder_(config.encoder),
      plan_(config),
      lowered_(config.lowered),
      seed_(config.seed),
      encoded_(1, encoder_.dimensions(), encoder_.bits()) {}

void Encoder::set_faults(const faultsim::FaultConfig& faults) {
  if (lowered_) {
    items().set_faults(faults);
  }
}

faultsim::ItemStore& Encoder::items() {
  return items_ ? *items_ : items_.emplace(encoder_, plan_.item_banks, seed_);
}

void Encoder::store_piece(std::span<const std::uint8_t> piece) {
  items().write(mode_.next_piece.value()++ * piece.size(), piece);
  time_.work(plan_.load.cycles);
  pieces_.count();
}

void Encoder::process(std::span<const std::uint8_t> sample) {
  if (lowered_) {
    time_.synchronise();  // The supply may change until then.
  }
  if (mode_.next_piece) {
    store_piece(sample.first(encoder_.sample_bytes()));
    return;
  }
  std::vector<Feature> features(encoder_.features());
  hdc::unpack_sample(sample, encoder_.config().feature_bits, features);
  encoder_.encode(features, encoded_, 0);
  const std::uint64_t query = mode_.next_query++;
  flips_ += items_ ? items_->reencode(trial_, query, features, encoded_, 0) : 0;
  record_.resize(hdc::packed_bytes(encoded_.dimensions(), encoded_.bits()));
  hdc::pack(encoded_.row(0), record_);
  const std::span<const std::uint8_t> trailer = sample.subspan(encoder_.sample_bytes());
  record_.insert(record_.end(), trailer.begin(), trailer.end());

  time_.work(plan_.sample.cycles);
  samples_.count();
  stream(record_, plan_.sample.cycles);
}

}  // namespace hdsim::models
