#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>

#include <tlm>

namespace hdsim::models {

/// The contents of a memory, without timing. Only pages that were written take host memory; the
/// rest reads as zero.
class SparseMemory {
 public:
  explicit SparseMemory(std::uint64_t size_bytes) : size_bytes_(size_bytes) {}

  /// Carries out a transaction, with its byte enables and streaming width, and sets its response.
  /// Returns whether data moved.
  bool access(tlm::tlm_generic_payload& payload);
  /// Carries out a debug transaction as far as the memory reaches, and returns the bytes moved.
  unsigned access_debug(tlm::tlm_generic_payload& payload);

 private:
  static constexpr std::uint64_t page_bytes = 1 << 16;
  using Page = std::array<std::uint8_t, page_bytes>;

  void copy(tlm::tlm_command command, std::uint64_t address, std::span<std::uint8_t> data);

  std::uint64_t size_bytes_;
  std::unordered_map<std::uint64_t, std::unique_ptr<Page>> pages_;
};

}  // namespace hdsim::models
