#include "models/accelerator/loader_stage.hpp"

#include <algorithm>

#include "hdc/words.hpp"

namespace hdsim::models {

LoaderStage::LoaderStage(const sc_core::sc_module_name& name, const Clock& clock,
                         const StreamConfig& stream, const ClassifierConfig& classifier)
    : Stage(name, clock, 1),
      port_(memory, hdc::packed_bytes(classifier.dimensions, classifier.quantizer.bits)) {
  port_.sideband().pace =
      ceil_div(classifier.dimensions * classifier.quantizer.bits, stream.width_bits);
}

void LoaderStage::execute(const Task& task) {
  port_.sideband().query = task.first_read;
  for (std::uint64_t index = 0; index < task.count; ++index) {
    if (task.command == Command::LoadModel) {
      const std::span<const std::uint8_t> words = receive();
      std::copy(words.begin(), words.end(), port_.words().begin());
      time_.spend_until(State::Busy, port_.write(task.first + index, time_.now()));
      release();
    } else {
      time_.spend_until(State::Busy, port_.read(task.first + index, time_.now()));
      send(index, port_.words());
    }
  }
}

}  // namespace hdsim::models
