#include "models/accelerator/loader.hpp"

#include <algorithm>

namespace hdsim::models {

Loader::Loader(const sc_core::sc_module_name& name, const ModelShape& model,
               const StreamConfig& stream, double clock_mhz)
    : Stage(name, clock_mhz, 1, model.class_bytes()), port_(memory, model.class_bytes()) {
  port_.sideband().pace = ceil_div(model.dimensions * model.word_bits, stream.width_bits);
}

void Loader::save(std::size_t count, std::uint64_t read) {
  port_.sideband().query = read;
  for (std::size_t index = 0; index < count; ++index) {
    time_.spend_until(State::Busy, port_.read(next_++, time_in_step()));
    send(port_.words(), index);
  }
}

void Loader::scrub(std::size_t count, std::uint64_t read) {
  port_.sideband().query = read;
  for (const std::size_t end = next_ + count; next_ < end; ++next_) {
    time_.spend_until(State::Busy, port_.read(next_, time_in_step()));
    if (!port_.sideband().classes.front().alarm) {
      time_.spend_until(State::Busy, port_.write(next_, time_in_step()));
    }
  }
}

void Loader::process(std::span<const std::uint8_t> words) {
  std::copy_n(words.begin(), port_.words().size(), port_.words().begin());
  time_.spend_until(State::Busy, port_.write(next_++, time_in_step()));
  release();
}

}  // namespace hdsim::models
