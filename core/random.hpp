#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace hdsim {

/// A counter-based random stream (Philox 4x64-10). Its values depend on nothing but the
/// constructor's arguments: not on other streams, the standard library or the CPU.
class RandomStream {
 public:
  /// `purpose` keeps apart the streams that share a seed; `index` picks one of a family of them.
  RandomStream(std::uint64_t seed, std::string_view purpose,
               const std::array<std::uint64_t, 3>& index = {});

  /// 64 uniform bits.
  std::uint64_t next();
  /// Exactly uniform in [0, bound).
  std::uint64_t below(std::uint64_t bound);
  /// Uniform in (0, 1), so that its logarithm is finite.
  double unit();

  template <typename T>
  void shuffle(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::array<std::uint64_t, 2> key_;
  std::array<std::uint64_t, 4> counter_;
  std::array<std::uint64_t, 4> block_{};
  std::size_t unread_ = 0;
};

}  // namespace hdsim
