#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/matrix.hpp"

// Values as they lie in memory, for the same build to read back. One function that calls an archive
// on each field of a type serves both ways.
namespace hdsim {

template <typename T>
concept PlainBytes = std::is_trivially_copyable_v<T>;

class ByteWriter {
 public:
  template <typename... Fields>
  void operator()(const Fields&... fields) {
    (add(fields), ...);
  }
  /// Calls `each` on every item of a list.
  template <typename T, typename Each>
  void list(const std::vector<T>& items, const Each& each) {
    add(items.size());
    for (const T& item : items) {
      each(item);
    }
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  template <PlainBytes T>
  void append(std::span<const T> values) {
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }

  template <PlainBytes T>
  void add(const T& value) {
    append(std::span(&value, 1));
  }
  void add(const std::string& text) {
    add(text.size());
    bytes_ += text;
  }
  template <typename T>
  void add(const std::vector<T>& items) {
    list(items, [this](const T& item) { add(item); });
  }
  template <PlainBytes T>
  void add(const Matrix<T>& matrix) {
    (*this)(matrix.rows(), matrix.columns());
    append(matrix.values());
  }

  std::string bytes_;
};

/// Throws std::out_of_range if the bytes end too soon.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (take(fields), ...);
  }
  template <typename T, typename Each>
  void list(std::vector<T>& items, const Each& each) {
    items.resize(take_size());
    for (T& item : items) {
      each(item);
    }
  }

 private:
  template <PlainBytes T>
  void fill(std::span<T> values) {
    const std::string_view source = rest_;
    rest_ = rest_.substr(values.size_bytes());
    source.copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
  }
  std::size_t take_size() {
    std::size_t size = 0;
    take(size);
    return size;
  }

  template <PlainBytes T>
  void take(T& value) {
    fill(std::span(&value, 1));
  }
  void take(std::string& text) {
    text.resize(take_size());
    fill(std::span<char>(text));
  }
  template <typename T>
  void take(std::vector<T>& items) {
    list(items, [this](T& item) { take(item); });
  }
  template <PlainBytes T>
  void take(Matrix<T>& matrix) {
    const std::size_t rows = take_size();
    matrix = {rows, take_size()};
    fill(matrix.values());
  }

  std::string_view rest_;
};

}  // namespace hdsim
