#include "report/report.hpp"

#include <algorithm>
#include <sstream>
#include <string>

#include <doctest/doctest.h>

#include "report/page.hpp"
#include "study/run/runner.hpp"
#include "tests/study/config/loading.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::report {
namespace {

/// A page with this text wherever a page takes text.
std::string page_saying(const std::string& text) {
  const Chart chart{
      text, {text, text}, {text}, {{text, Series::Mark::Bar, {{0, 1}}, text}}, {text}};
  std::ostringstream stream;
  write_page(stream, {text, text, text, {{text, text, {chart}, {{text}, {Row{text}}}}}});
  return stream.str();
}

TEST_CASE("no text adds markup to a page") {
  const auto tags = [](const std::string& html) { return std::ranges::count(html, '<'); };
  for (const char* text : {"</script><b>", "<!--data-->", "<!--<script>", "not UTF-8: \xff<"}) {
    CAPTURE(text);
    CHECK(tags(page_saying(text)) == tags(page_saying("plain")));
  }
}

TEST_CASE("a page says its answer without scripts, and carries the licence of Chart.js") {
  const std::string html = page_saying("a < b");
  CHECK(html.find("<p id=\"lead\">a &#60; b</p>") != std::string::npos);
  CHECK(html.find("Permission is hereby granted") != std::string::npos);
}

TEST_CASE("a report is the same in any folder and for any number of jobs") {
  const study::Study study = tests::parse(
      "dataset: {synthetic: {features: 16, classes: 3, samples: 60}}\n"
      "model: {dimensions: 64, epochs: 1}\n"
      "sweep: {model.bits: [1, 8], memory.voltage: [0.5, 0.4]}\n");
  Observer silent;
  const auto run = [&](const tests::ScratchFolder& folder, std::size_t jobs) {
    const study::RunRequest request{with_report(folder.path()), jobs, {}};
    REQUIRE(run_study(study, request, silent).results.complete());
    return folder.read("report.html");
  };
  const tests::ScratchFolder first;
  const tests::ScratchFolder second;
  const std::string html = run(first, 1);
  // The extra parentheses keep a failure from printing the pages.
  CHECK((run(second, 2) == html));
}

}  // namespace
}  // namespace hdsim::report
