#include "study/store/shard.hpp"

#include <charconv>

#include <fmt/format.h>

#include "core/input_error.hpp"

namespace hdsim::study {

Shard parse_shard(std::string_view text) {
  const auto read = [text](std::string_view digits) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error != std::errc{} || end != digits.end()) {
      throw InputError({"--shard"}, fmt::format("'{}' is not of the form I/N, such as 0/4", text));
    }
    return number;
  };
  const std::size_t slash = text.find('/');
  const Shard shard{read(text.substr(0, slash)),
                    read(slash == std::string_view::npos ? "" : text.substr(slash + 1))};
  if (shard.index >= shard.count) {
    throw InputError(
        {"--shard"},
        fmt::format("there is no shard {}; shards count from 0, so I is below N", text));
  }
  if (shard.count > max_shards) {
    throw InputError({"--shard"}, fmt::format("a study can have at most {} shards", max_shards));
  }
  return shard;
}

}  // namespace hdsim::study
