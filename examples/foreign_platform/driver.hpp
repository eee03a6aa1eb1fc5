#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "core/samples.hpp"
#include "cpu.hpp"
#include "hdc/words.hpp"
#include "models/accelerator/registers.hpp"

/// The firmware's driver for the accelerator. It uses only the register map and the interrupt.
class Driver {
 public:
  explicit Driver(Cpu& cpu) : cpu_(cpu) {
    if (get(Register::Identity) != hdsim::models::accelerator_identity) {
      throw std::runtime_error("the device is not the accelerator");
    }
    set(Register::InterruptEnable, 1);
  }

  void load_model(const hdsim::hdc::Model& model) {
    std::vector<std::uint8_t> packed(hdsim::hdc::packed_bytes(model.dimensions(), model.bits));
    for (std::size_t label = 0; label < model.classes(); ++label) {
      hdsim::hdc::pack_words(model.words.row(label), model.bits, packed);
      cpu_.store(input_address + label * packed.size(), std::as_bytes(std::span(packed)));
    }
    execute(Command::LoadModel, model.classes(), packed.size());
  }

  std::vector<hdsim::models::Prediction> classify(const hdsim::Matrix<hdsim::Feature>& samples) {
    cpu_.store(input_address, std::as_bytes(samples.values()));
    execute(Command::Infer, samples.rows(), samples.columns());
    std::vector<hdsim::models::Prediction> predictions(samples.rows());
    cpu_.load(output_address, std::as_writable_bytes(std::span(predictions)));
    return predictions;
  }

 private:
  using Command = hdsim::models::Command;
  using Register = hdsim::models::Register;

  static constexpr std::uint64_t output_address = 0x1000;
  static constexpr std::uint64_t input_address = 0x10000;

  void execute(Command command, std::size_t records, std::size_t record_bytes) {
    set(Register::Source, input_address);
    set(Register::SourceStride, record_bytes);
    set(Register::Destination, output_address);
    set(Register::Count, records);
    set(Register::Command, static_cast<std::uint32_t>(command));
    cpu_.wait_for_interrupt();

    const std::uint32_t status = get(Register::Status);
    set(Register::Acknowledge, status);
    if ((status & hdsim::models::status::errors) != 0) {
      throw std::runtime_error("the accelerator ended with status " + std::to_string(status));
    }
  }

  std::uint32_t get(Register name) { return cpu_.read_device(static_cast<std::uint32_t>(name)); }
  void set(Register name, std::uint64_t value) {
    cpu_.write_device(static_cast<std::uint32_t>(name), static_cast<std::uint32_t>(value));
  }

  Cpu& cpu_;
};
