#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/observer.hpp"
#include "os/temporary_folder.hpp"

namespace hdsim::gates {

/// A temporary folder in which the tools work. They know its files by fixed names, so no path of
/// the user's enters a script.
class Workshop {
 public:
  using Listener = std::function<void(std::string_view)>;

  /// The log of a tool that fails is kept under `log_prefix`, the tool's name and `.log`.
  Workshop(std::filesystem::path log_prefix, Observer& observer);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  [[nodiscard]] Observer& observer() const { return observer_; }
  void write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Runs a tool, which must exit with 0 and print `last_words`, and gives its log. `listen` hears
  /// what it writes to /dev/fd/3. Throws std::runtime_error.
  std::string run(const std::vector<std::string>& words, std::string_view last_words = {},
                  const Listener& listen = {}) const;

 private:
  TemporaryFolder folder_;
  std::filesystem::path log_prefix_;
  Observer& observer_;
};

/// Throws std::runtime_error, which names the package, unless each of these tools starts.
void require_tools(const std::vector<std::string>& tools);

}  // namespace hdsim::gates
