#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "datasets/named_set.hpp"
#include "keys/provenance.hpp"
#include "study/config/fingerprint.hpp"
#include "study/config/record.hpp"
#include "study/keys/point.hpp"

namespace hdsim::study {

/// `configs` beside the running program or, once it is installed, in `../share/hdsim` from there.
[[nodiscard]] std::filesystem::path default_configs_folder();

struct LoadOptions {
  std::vector<std::string> overrides;  ///< Each is `KEY=VALUE`, as after `--set`.
  std::filesystem::path configs;       ///< The folder of presets, if not the default one.
  /// False loads a resolved study without looking for the files that it names. Its points have the
  /// same fingerprints and can be tabulated, but not run.
  bool read_files = true;
};

/// A hardware constant in force at some point of a study.
struct Constant {
  std::string key;
  std::string value;
  std::string unit;
  std::string meaning;
  std::string preset;  ///< The name or path of the preset that gives it; empty if the study does.
  Provenance provenance;
};

/// A key that a study sweeps.
struct SweptKey {
  enum class Kind { Choice, Condition, Seed };
  Kind kind;
  std::string_view unit;
  bool is_list;
  std::string shared_folder;  ///< What its values, if they are paths, are shown without.
};

/// A validated study: a sequence of design points. Copies are cheap, and share one state that never
/// changes, so any number of threads may read it.
class Study {
 public:
  struct State;
  explicit Study(std::shared_ptr<const State> state);

  /// The key `name`, else the stem of the study's file.
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& description() const;
  [[nodiscard]] const std::filesystem::path& file() const;
  [[nodiscard]] const Goal& goal() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  /// The named data sets, for `datasets::load`.
  [[nodiscard]] const datasets::Catalogue& catalogue() const;
  /// What a resolved study says of the run that wrote it; empty for any other study.
  [[nodiscard]] const Record& record() const;

  /// At least 1. Points that differ only in keys with no effect count once.
  [[nodiscard]] std::size_t size() const;
  /// In sweep order: the last swept key changes fastest.
  [[nodiscard]] Point point(std::size_t index) const;
  /// A run is a point with the seed of one of its replicates. Those of a point are neighbours.
  [[nodiscard]] std::size_t replicates() const;
  [[nodiscard]] std::size_t runs() const { return size() * replicates(); }
  [[nodiscard]] Point run(std::size_t index) const;

  [[nodiscard]] const std::vector<std::string>& swept_keys() const;
  [[nodiscard]] SweptKey swept_key(std::size_t index) const;
  /// The canonical text of each swept key at a point; empty where the key has no effect.
  [[nodiscard]] std::vector<std::string> swept_values(std::size_t index) const;

  /// That of every key that takes effect at a point, with only the last name of a path.
  [[nodiscard]] std::map<std::string, std::string> values(std::size_t index) const;

  /// Those that are not swept, preset by preset.
  [[nodiscard]] std::vector<Constant> constants() const;

  /// A study that gives the same results from any folder, with every default and preset written
  /// out. It records the version of hdsim and the hash of each data set.
  [[nodiscard]] std::string resolved_yaml(const std::vector<std::string>& data_sha256 = {}) const;
  /// The study of one point alone, with more overrides.
  [[nodiscard]] Study only(std::size_t index, const std::vector<std::string>& overrides = {}) const;

 private:
  std::shared_ptr<const State> state_;
};

/// Reads a study and checks every one of its points. Throws InputError.
[[nodiscard]] Study load_study(const std::filesystem::path& file, const LoadOptions& options = {});
/// The same, as if `file` held `text`.
[[nodiscard]] Study parse_study(const std::string& text, const std::filesystem::path& file,
                                const LoadOptions& options = {});

}  // namespace hdsim::study
