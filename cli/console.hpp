#pragma once

#include <chrono>
#include <string>

#include "cli/commands.hpp"
#include "core/observer.hpp"
#include "study/config/study.hpp"
#include "study/run/runner.hpp"

namespace hdsim::cli {

/// Shows notes on standard error and, if that is a terminal, a progress bar with the time left.
class Console final : public Observer {
 public:
  /// With `logs_progress` each state of the bar is a line of its own, for another program to read.
  explicit Console(bool logs_progress = false);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() override { clear(); }

  void progress(const std::string& doing, double share) override;
  void note(const std::string& message) override;
  /// Takes the bar away, so that other text can follow.
  void clear();

  /// Loads the study that the arguments name, and shows its warnings.
  [[nodiscard]] study::Study load_study(const Arguments& arguments);
  /// Names each point that failed, with the cause.
  [[nodiscard]] ExitStatus report_failures(const study::RunOutcome& outcome);

 private:
  using Clock = std::chrono::steady_clock;

  bool logs_progress_;
  bool shows_progress_;
  bool has_bar_ = false;
  std::string doing_;
  double share_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

}  // namespace hdsim::cli
