#include "models/accelerator/pipeline.hpp"

#include <algorithm>

#include "models/accelerator/validation.hpp"

namespace hdsim::models {
namespace {

// The switch has a port a stage, and one more whose input is the reader and whose output is the
// collector.
std::size_t count_stages(const ClassifierConfig& classifier) {
  return std::size_t{2} + (classifier.encoder ? 1 : 0) + (classifier.training ? 1 : 0);
}

}  // namespace

Pipeline::Pipeline(const sc_core::sc_module_name& name, const Clock& clock,
                   const HardwareConfig& hardware, const ClassifierConfig& classifier,
                   bool monitored)
    : sc_module(name),
      interconnect("interconnect", clock, validated(hardware, classifier).bus, 2),
      reader("reader", clock, hardware.dma),
      loader("loader", clock, hardware.stream, classifier),
      search("search", clock, hardware.stream.fifo_depth, plan_search(hardware, classifier),
             classifier),
      guard("guard", clock, plan_guard(hardware, classifier), classifier,
            classifier.training ? 3 : 2),
      memory("memory", clock, plan_memory(hardware, classifier)),
      collector("collector", hardware.dma.burst_bytes),
      writer("writer", clock, hardware.dma),
      switch_("switch", count_stages(classifier) + 1),
      wiring_(monitored) {
  stages_.push_back(&loader);
  if (classifier.encoder) {
    stages_.push_back(&encoder.emplace("encoder", clock, hardware.stream.fifo_depth,
                                       plan_encoder(hardware, *classifier.encoder),
                                       *classifier.encoder));
  }
  stages_.push_back(&search);
  if (classifier.training) {
    stages_.push_back(&trainer.emplace("trainer", clock, hardware.stream.fifo_depth,
                                       plan_trainer(hardware, classifier), classifier));
    trainer->refreshed.bind(refreshed_);
    wiring_.bind(trainer->memory, guard.clients[2]);
  }
  search.refreshed.bind(refreshed_);
  wiring_.bind(loader.memory, guard.clients[0]);
  wiring_.bind(search.memory, guard.clients[1]);
  wiring_.bind(guard.memory, memory.socket);

  for (std::size_t port = 0; port < stages_.size(); ++port) {
    wiring_.bind(switch_.outputs[port], stages_[port]->input);
    wiring_.bind(stages_[port]->output, switch_.inputs[port]);
  }
  wiring_.bind(reader.stream, switch_.inputs[stages_.size()]);
  wiring_.bind(switch_.outputs[stages_.size()], collector.input);
  wiring_.bind(collector.output, writer.stream);

  wiring_.bind(reader.memory, interconnect.inputs[0]);
  wiring_.bind(writer.memory, interconnect.inputs[1]);
  interconnect.output.bind(dma);
}

void Pipeline::begin(const Task& task) {
  const std::size_t ends = stages_.size();
  std::size_t previous = ends;
  for (std::size_t port = 0; port < stages_.size(); ++port) {
    if (stages_[port]->takes_part(task)) {
      switch_.connect(previous, port);
      stages_[port]->begin(task);
      previous = port;
    }
  }
  switch_.connect(previous, ends);
  collector.begin(task);
}

sc_core::sc_time Pipeline::drain() {
  sc_core::sc_time end;
  for (Stage* stage : stages_) {
    end = std::max(end, stage->await_idle());
  }
  return std::max(end, writer.drain());
}

}  // namespace hdsim::models
