#include "cli/console.hpp"

#include <cmath>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

namespace hdsim::cli {

Console::Console(bool logs_progress)
    : logs_progress_(logs_progress), shows_progress_(logs_progress || isatty(STDERR_FILENO) == 1) {}

void Console::progress(const std::string& doing, double share) {
  const Clock::time_point now = Clock::now();
  if (!shows_progress_ || (doing == doing_ && now - drawn_ < std::chrono::milliseconds(100))) {
    return;
  }
  if (share < share_) {
    started_ = now;  // Another step has begun.
  }
  share_ = share;
  std::string time_left;
  if (share > 0.01 && share < 1) {
    const auto seconds =
        std::lround(std::chrono::duration<double>(now - started_).count() * (1 - share) / share);
    time_left = fmt::format(", about {}:{:02} left", seconds / 60, seconds % 60);
  }
  constexpr std::size_t bar_width = 30;
  fmt::print(stderr, "{}[{:.<{}}] {:3.0f}% {}{}{}", logs_progress_ ? "progress: " : "\r\x1b[K",
             std::string(static_cast<std::size_t>(share * bar_width), '#'), bar_width, 100 * share,
             doing, time_left, logs_progress_ ? "\n" : "");
  has_bar_ = !logs_progress_;
  doing_ = doing;
  drawn_ = now;
}

void Console::note(const std::string& message) {
  clear();
  fmt::print(stderr, "{}\n", message);
}

void Console::clear() {
  if (has_bar_) {
    std::fputs("\r\x1b[K", stderr);
    has_bar_ = false;
  }
}

study::Study Console::load_study(const Arguments& arguments) {
  study::LoadOptions options;
  options.overrides = arguments.overrides;
  study::Study study = study::load_study(arguments.file, options);
  for (const std::string& warning : study.warnings()) {
    note("warning: " + warning);
  }
  return study;
}

ExitStatus Console::report_failures(const study::RunOutcome& outcome) {
  clear();
  if (outcome.failures.empty()) {
    return ExitStatus::Done;
  }
  std::fflush(stdout);
  for (const auto& [position, cause] : outcome.failures) {
    note(fmt::format("hdsim: {} failed: {}", describe_point(outcome.results.study, position),
                     cause));
  }
  note("hdsim: the other points are finished; the same command tries these again");
  return ExitStatus::Failed;
}

}  // namespace hdsim::cli
