#pragma once

#include <cstdint>
#include <stdexcept>

#include "models/hdsim_registers.h"

/// What firmware needs of its processor.
class Processor {
 public:
  virtual ~Processor() = default;
  virtual std::uint32_t read(std::uint32_t offset) = 0;
  virtual void write(std::uint32_t offset, std::uint32_t value) = 0;
  virtual void wait_for_interrupt() = 0;
};

/// Records in memory.
struct Records {
  std::uint32_t address;
  std::uint32_t stride;
  std::uint32_t count;

  [[nodiscard]] std::uint32_t end() const { return address + stride * count; }
};

/// It knows only the registers, and nothing of the chip's error rate.
class Firmware {
 public:
  explicit Firmware(Processor& cpu) : cpu_(cpu) {
    if (cpu_.read(HDSIM_REG_IDENTITY) != HDSIM_IDENTITY || cpu_.read(HDSIM_REG_VERSION) < 2) {
      throw std::runtime_error("this device has no supply to set");
    }
    nominal_mv_ = cpu_.read(HDSIM_REG_SUPPLY_NOW);
    cpu_.write(HDSIM_REG_INTERRUPT_ENABLE, HDSIM_INTERRUPT_DONE);
  }

  /// Any predictions follow the records. Returns the status.
  std::uint32_t execute(std::uint32_t command, const Records& records) {
    cpu_.write(HDSIM_REG_SOURCE, records.address);
    cpu_.write(HDSIM_REG_SOURCE_HIGH, 0);
    cpu_.write(HDSIM_REG_DESTINATION, records.end());
    cpu_.write(HDSIM_REG_DESTINATION_HIGH, 0);
    cpu_.write(HDSIM_REG_SOURCE_STRIDE, records.stride);
    cpu_.write(HDSIM_REG_DESTINATION_STRIDE, 0);
    cpu_.write(HDSIM_REG_FIRST, 0);
    cpu_.write(HDSIM_REG_COUNT, records.count);
    cpu_.write(HDSIM_REG_BATCH, 0);
    cpu_.write(HDSIM_REG_OPTIONS, 0);
    cpu_.write(HDSIM_REG_COMMAND, command);
    cpu_.wait_for_interrupt();
    const std::uint32_t status = cpu_.read(HDSIM_REG_STATUS);
    cpu_.write(HDSIM_REG_ACKNOWLEDGE, status);
    if ((status & HDSIM_STATUS_ERRORS) != 0) {
      throw std::runtime_error("the accelerator reports an error");
    }
    return status;
  }

  void set_supply(std::uint32_t millivolts) {
    cpu_.write(HDSIM_REG_SUPPLY, millivolts);
    while ((cpu_.read(HDSIM_REG_STATUS) & HDSIM_STATUS_SUPPLY_MOVING) != 0) {
    }
  }

  /// Lowers the supply until Razor flags so many bits in one query, then backs off. Returns where.
  std::uint32_t adapt_supply(const Records& probe) {
    constexpr std::uint32_t flagged_bits = 2;
    constexpr std::uint32_t step_mv = 10;
    constexpr std::uint32_t margin_mv = 20;
    cpu_.write(HDSIM_REG_MASKED_LIMIT, flagged_bits);
    std::uint32_t millivolts = nominal_mv_;
    do {
      set_supply(millivolts -= step_mv);
      cpu_.write(HDSIM_REG_MASKED, 0);
    } while ((execute(HDSIM_COMMAND_INFER, probe) & HDSIM_STATUS_AT_LIMIT) == 0);
    set_supply(millivolts += margin_mv);
    return millivolts;
  }

 private:
  Processor& cpu_;
  std::uint32_t nominal_mv_ = 0;
};
