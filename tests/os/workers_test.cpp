#include "os/workers.hpp"

#include <csignal>
#include <map>
#include <stdexcept>

#include <doctest/doctest.h>

namespace hdsim {

TEST_CASE("a task that throws or kills its worker is reported, and the others finish") {
  for (const std::size_t jobs : {1U, 3U}) {
    std::map<std::size_t, std::string> results;
    std::map<std::size_t, std::string> failures;
    run_in_workers(
        {.count = 8,
         .work =
             [](std::size_t task) {
               if (task == 2) {
                 std::raise(SIGKILL);
               } else if (task == 5) {
                 throw std::runtime_error("no luck");
               }
               return std::string(task * 100'000, 'x');
             },
         .done = [&](std::size_t task, std::string result) { results[task] = std::move(result); },
         .failed = [&](std::size_t task, const std::string& cause) { failures[task] = cause; }},
        jobs);

    CHECK(failures == decltype(failures){{2, "its worker died: Killed"}, {5, "no luck"}});
    CHECK(results.size() == 6);
    for (const auto& [task, result] : results) {
      CHECK(result.size() == task * 100'000);
    }
  }
}

}  // namespace hdsim
