#include "tests/datasets/fixtures.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <doctest/doctest.h>

#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

std::string archived(const Members& members, const char* format, const char* filter) {
  std::string bytes;
  archive* const writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (filter != nullptr) {
    archive_write_add_filter_by_name(writer, filter);
  }
  archive_write_set_bytes_in_last_block(writer, 1);
  const auto append = [](archive*, void* to, const void* block, std::size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &bytes, nullptr, append, nullptr);
  for (const auto& [name, contents] : members) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, static_cast<la_int64_t>(contents.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, contents.data(), contents.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

}  // namespace

std::string compressed(std::string_view bytes, const char* filter) {
  return archived({{"data", std::string(bytes)}}, "raw", filter);
}

std::string zipped(const Members& members) { return archived(members, "zip", nullptr); }

std::string tarred_and_gzipped(const Members& members) {
  return archived(members, "ustar", "gzip");
}

datasets::Dataset load_bytes(std::string_view train, std::string_view test,
                             datasets::DatasetConfig config) {
  const ScratchFolder folder;
  config.files.train = folder.write("train.csv", train);
  if (!test.empty()) {
    config.files.test = folder.write("test.csv", test);
  }
  return datasets::load(config, 1);
}

datasets::DatasetConfig with_label(std::string label, std::vector<std::string> ignore) {
  datasets::DatasetConfig config;
  config.files.label = std::move(label);
  config.files.ignore = std::move(ignore);
  return config;
}

datasets::DatasetConfig keeping_first_column() {
  datasets::DatasetConfig config;
  config.files.keep = {"1"};
  return config;
}

void check_refused(const std::function<void()>& action, const std::vector<std::string>& parts) {
  std::string message = "nothing was refused";
  try {
    action();
  } catch (const InputError& error) {
    message = error.what();
  }
  for (const std::string& part : parts) {
    CHECK_MESSAGE(message.find(part) != std::string::npos, "expected [", part, "] in [", message,
                  "]");
  }
}

}  // namespace hdsim::tests
