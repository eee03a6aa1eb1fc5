#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hdsim {

/// Work kept on disk for later runs of the same program file. Threads and processes may share it.
/// It only ever saves time: a damaged entry is absent, and one that cannot be written is dropped.
class Cache {
 public:
  /// One that keeps nothing.
  Cache() = default;
  /// The entries that were used longest ago make room for new ones.
  explicit Cache(std::filesystem::path folder, std::uint64_t most_bytes = 1'000'000'000);

  /// The one in `cache_folder`, if that is not turned off.
  [[nodiscard]] static Cache of_user();

  [[nodiscard]] bool is_on() const { return !folder_.empty(); }
  /// A key must name all that its value depends on.
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  void keep(std::string_view key, std::string_view value) const;

 private:
  void make_room() const;

  std::filesystem::path folder_;
  std::uint64_t most_bytes_ = 0;
  std::string program_;
  // What may still be written before the folder is measured again.
  std::shared_ptr<std::atomic<std::int64_t>> allowance_;
};

}  // namespace hdsim
