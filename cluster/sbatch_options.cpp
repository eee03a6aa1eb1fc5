#include "cluster/sbatch_options.hpp"

#include <charconv>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace hdsim::cluster {
namespace {

using Word = std::vector<std::string>::const_iterator;

/// sbatch takes any start of a long option that no other has. `shortest` is the shortest such.
struct Option {
  std::string_view letter;
  std::string_view shortest;
  std::string_view name;

  [[nodiscard]] bool is_spelt(std::string_view word) const {
    return word == letter || (word.starts_with(shortest) && name.starts_with(word));
  }

  /// Its value, if `word` is this option. Where that is the next word, `word` moves on to it.
  std::optional<std::string> value(Word& word, Word end) const {
    if (is_spelt(*word)) {
      return word + 1 == end ? "" : *++word;
    }
    if (word->starts_with(letter)) {
      return word->substr(letter.size());
    }
    const std::size_t equals = word->find('=');
    return is_spelt(word->substr(0, equals)) ? std::optional(word->substr(equals + 1))
                                             : std::nullopt;
  }
};

}  // namespace

SbatchOptions::SbatchOptions(const std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (const auto indices = Option{"-a", "--ar", "--array"}.value(word, words.end())) {
      array = *indices;
    } else if (const auto names =
                   Option{"-M", "--cluster", "--clusters"}.value(word, words.end())) {
      clusters = *names;
    } else if (const auto count =
                   Option{"-c", "--cpus-per-t", "--cpus-per-task"}.value(word, words.end())) {
      std::from_chars(count->data(), count->data() + count->size(), cpus);
      common.push_back("--cpus-per-task=" + *count);
    } else if (!Option{"-Q", "--qu", "--quiet"}.is_spelt(*word)) {
      sets_memory = sets_memory || (word->starts_with("--mem") && !word->starts_with("--mem-b"));
      common.push_back(*word);
    }
  }
  for (const char* name : {"SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU"}) {
    sets_memory = sets_memory || std::getenv(name) != nullptr;
  }
}

}  // namespace hdsim::cluster
