#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "faultsim/bit_string.hpp"
#include "rtl/parameters.hpp"

namespace hdsim::rtl {

/// What Verilator says that it is. Throws InputError if it is not installed.
[[nodiscard]] std::string verilator_version();

/// `hdsim_top` with one set of parameters, compiled and loaded.
class Library {
 public:
  /// Builds it, unless the cache has it. Throws std::runtime_error, naming a log, if that fails.
  explicit Library(const Parameters& parameters);

  /// A function of bench/ports.cc.
  template <typename Signature>
  [[nodiscard]] Signature* function(const char* name) const {
    return reinterpret_cast<Signature*>(symbol(name));
  }

 private:
  [[nodiscard]] void* symbol(const char* name) const;

  std::shared_ptr<void> handle_;
};

/// The bits of a port, from the least significant.
class Port {
 public:
  explicit Port(std::span<std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }
  /// The lowest 64 bits.
  [[nodiscard]] std::uint64_t value() const;
  [[nodiscard]] bool is_high() const { return bytes_.front() != 0; }

  void set(bool level) const { bytes_.front() = level ? 1 : 0; }
  /// `bits` must be exactly as wide.
  void set(const faultsim::BitString& bits) const {
    std::ranges::copy(bits.bytes(), bytes_.begin());
  }

 private:
  std::span<std::uint8_t> bytes_;
};

/// An instance of `hdsim_top`.
class Model {
 public:
  explicit Model(Library library);

  [[nodiscard]] Port port(const char* name) const;
  /// Lets the outputs follow the inputs.
  void evaluate() const { evaluate_(instance_.get()); }

 private:
  Library library_;
  std::unique_ptr<void, void (*)(void*)> instance_;
  void (*evaluate_)(void*);
};

}  // namespace hdsim::rtl
