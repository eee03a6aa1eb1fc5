#include "os/tool.hpp"

#include <csignal>

#include <doctest/doctest.h>

#include "tests/support/scratch_folder.hpp"

namespace hdsim {

TEST_CASE("a tool's words reach it as they are") {
  const std::string awkward = "it's $HOME `id` \"a b\" ; * \\ \n";
  const ToolResult result = run_tool({{"printf", "%s", awkward}});
  CHECK(result.exit_code == 0);
  CHECK(result.output == awkward);
}

TEST_CASE("a tool works in its folder, prints to its log and says how it ended") {
  const TemporaryFolder folder;
  const std::filesystem::path log = folder.path() / "log";
  const ToolResult result =
      run_tool({{"sh", "-c", "ls; echo slip >&2; exit 3"}, folder.path(), log});
  CHECK(result.exit_code == 3);
  CHECK(result.output.empty());
  CHECK(run_tool({{"cat", log}}).output == "log\nslip\n");

  CHECK(run_tool({{"sh", "-c", "kill $$"}}).exit_code == -SIGTERM);
  CHECK(run_tool({{"no-such-tool"}, {}, log}).exit_code == 127);
  CHECK(run_tool({{"true"}, folder.path() / "absent", log}).exit_code == 127);
}

}  // namespace hdsim
