#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/text_layout.hpp"
#include "datasets/fetch.hpp"
#include "datasets/summary.hpp"
#include "formats/text/strings.hpp"
#include "study/config/catalogue.hpp"
#include "study/config/study.hpp"

namespace hdsim::cli {
namespace {

datasets::Catalogue installed_catalogue() {
  return study::load_catalogue(study::default_configs_folder());
}

/// Names each file as its download starts and, on a terminal, counts its megabytes in place.
class DownloadLine {
 public:
  DownloadLine() = default;
  ~DownloadLine() { end(); }
  DownloadLine(const DownloadLine&) = delete;
  DownloadLine& operator=(const DownloadLine&) = delete;

  void show(const std::string& file, std::size_t received, std::size_t total) {
    if (file != file_) {
      end();
      file_ = file;
      fmt::print(stderr, "Fetching {}", file);
    }
    if (on_terminal_ && received > 0) {
      const auto megabytes = [](std::size_t bytes) { return static_cast<double>(bytes) / 1e6; };
      fmt::print(stderr, "\rFetching {}: {:.1f}{} MB", file, megabytes(received),
                 total == 0 ? "" : fmt::format(" of {:.1f}", megabytes(total)));
    }
  }

  void end() {
    if (!file_.empty()) {
      std::fputc('\n', stderr);
      file_.clear();
    }
  }

 private:
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  std::string file_;
};

void download(const datasets::NamedSet& set, const std::filesystem::path& data_folder,
              const std::string& mirror) {
  DownloadLine line;
  datasets::FetchOptions options;
  options.mirror = mirror;
  options.on_progress = [&](const std::string& file, std::size_t received, std::size_t total) {
    line.show(file, received, total);
  };
  options.on_retry = [&](const std::string& cause) {
    line.end();
    fmt::print(stderr, "{}; trying again\n", cause);
  };
  datasets::fetch(set, data_folder, options);
}

/// Prints a line for each item, or for those at both ends of a long list.
template <typename Item, typename Describe>
void print_ends(const std::vector<Item>& items, std::size_t at_each_end, Describe describe) {
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index < at_each_end || index + at_each_end >= items.size()) {
      fmt::print("    {}\n", describe(items[index]));
    } else if (index == at_each_end) {
      fmt::print("    ... {} more\n", items.size() - 2 * at_each_end);
    }
  }
}

void print_file_summary(const datasets::FileSummary& summary) {
  const auto constant =
      std::count_if(summary.features.begin(), summary.features.end(),
                    [](const datasets::FeatureSummary& f) { return f.min == f.max; });
  fmt::print("{}\n  Format: {}\n  Samples: {}\n  Features: {}{}\n", summary.file, summary.format,
             summary.samples, summary.features.size(),
             constant == 0 ? "" : fmt::format(", {} of them constant", constant));
  print_ends(summary.features, 5, [](const datasets::FeatureSummary& feature) {
    return fmt::format("{}: from {:.10g} to {:.10g}, first {:.10g}", feature.column, feature.min,
                       feature.max, feature.first);
  });
  if (summary.classes.empty()) {
    fmt::print("  Classes: none; name the file of labels with --labels\n");
  } else {
    fmt::print("  Classes: {}, from {}\n", summary.classes.size(), summary.label_source);
  }
  print_ends(summary.classes, 13, [](const datasets::ClassSummary& each) {
    return fmt::format("{}: {}", in_quotes(each.name), each.samples);
  });
  if (!summary.unused_columns.empty()) {
    fmt::print("  Left out:\n");
    print_ends(summary.unused_columns, 5, [](const std::string& column) { return column; });
  }
  fmt::print("  Fingerprint: {:.16}\n", summary.fingerprint);
}

}  // namespace

ExitStatus data_list(const Arguments& /*arguments*/) {
  const datasets::Catalogue catalogue = installed_catalogue();
  Table table{{"name", "features", "classes", "status", "title"}, {}};
  for (const datasets::NamedSet& set : catalogue.sets) {
    const char* const if_absent = set.downloads.empty() ? "absent" : "to fetch";
    table.rows.push_back({set.name, set.shape.features, set.shape.classes,
                          locate(set, catalogue.data_folder) ? "present" : if_absent, set.title});
  }
  print_table(table);
  fmt::print("\nData folder: {}\n`hdsim data fetch NAME` downloads a set, or says how to get it.\n",
             catalogue.data_folder.string());
  return ExitStatus::Done;
}

ExitStatus data_fetch(const Arguments& arguments) {
  const datasets::Catalogue catalogue = installed_catalogue();
  // A misspelt name should not wait for the downloads before it.
  std::vector<datasets::NamedSet> sets;
  for (const std::string& name : arguments.names) {
    sets.push_back(find_set(catalogue, name));
  }
  for (const datasets::NamedSet& set : sets) {
    fmt::print("{}\n  Licence: {}\n  Cite: {}\n", set.title, set.licence, set.citation);
    std::fflush(stdout);
    if (!locate(set, catalogue.data_folder)) {
      download(set, catalogue.data_folder, arguments.mirror);
    }
    fmt::print("  Folder: {}\n", locate(set, catalogue.data_folder).value().string());
  }
  return ExitStatus::Done;
}

ExitStatus data_info(const Arguments& arguments) {
  for (const datasets::FileSummary& summary : datasets::summarize(arguments.data)) {
    print_file_summary(summary);
    for (const std::string& warning : summary.warnings) {
      fmt::print(stderr, "warning: {}\n", warning);
    }
  }
  return ExitStatus::Done;
}

}  // namespace hdsim::cli
