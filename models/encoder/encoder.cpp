#include "models/encoder/encoder.hpp"

#include "hdc/words.hpp"

namespace hdsim::models {

Encoder::Encoder(const sc_core::sc_module_name& name, const EncoderConfig& config)
    : Stage(name, config.clock_mhz, config.stream.fifo_depth, config.encoder.features()),
      encoder_(config.encoder),
      plan_(config),
      encoded_(1, encoder_.dimensions(), encoder_.bits()) {}

void Encoder::process(std::span<const std::uint8_t> sample) {
  encoder_.encode({reinterpret_cast<const Feature*>(sample.data()), encoder_.features()}, encoded_,
                  0);
  record_.resize(hdc::packed_bytes(encoded_.dimensions(), encoded_.bits()));
  hdc::pack(encoded_.row(0), record_);
  const std::span<const std::uint8_t> trailer = sample.subspan(encoder_.features());
  record_.insert(record_.end(), trailer.begin(), trailer.end());

  time_.work(plan_.sample.cycles);
  samples_.count();
  release();
  send(record_);
}

}  // namespace hdsim::models
