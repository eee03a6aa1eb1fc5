#include "study/system/command.hpp"

#include <doctest/doctest.h>

namespace hdsim::study {

TEST_CASE("a command's words reach the program as they are") {
  const std::string awkward = "it's $HOME `id` \"a b\" ; * \\ \n";
  const CommandResult result = run_command({"printf", "%s", awkward});
  CHECK(result.succeeded);
  CHECK(result.output == awkward);
  CHECK_FALSE(run_command({"false"}).succeeded);
}

}  // namespace hdsim::study
