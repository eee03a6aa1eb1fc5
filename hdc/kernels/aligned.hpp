#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "core/integers.hpp"

namespace hdsim::hdc::kernels {

/// A vector load that straddles two cache lines costs two loads.
template <typename T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  CacheLineAllocator() = default;
  template <typename Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }
  void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, alignment); }

  bool operator==(const CacheLineAllocator&) const = default;
};

template <typename T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

/// Aligned room for a kernel's output. Clearing it first would cost as much as some kernels do.
template <typename T>
class Scratch {
 public:
  explicit Scratch(std::size_t count) : values_(CacheLineAllocator<T>{}.allocate(count)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { CacheLineAllocator<T>{}.deallocate(values_, 0); }

  [[nodiscard]] T* data() const { return values_; }

 private:
  T* values_;
};

/// `count` rounded up to whole vectors of any element type on any target.
[[nodiscard]] constexpr std::size_t padded(std::size_t count) { return ceil_div(count, 64) * 64; }

}  // namespace hdsim::hdc::kernels
