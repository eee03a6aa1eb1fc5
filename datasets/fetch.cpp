#include "datasets/fetch.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>
#include <vector>

#include <fmt/format.h>
#include <unistd.h>

#include "datasets/http.hpp"
#include "formats/checksum.hpp"
#include "formats/input_file.hpp"
#include "formats/text/strings.hpp"
#include "os/temporary_folder.hpp"

namespace hdsim::datasets {
namespace {

void write_to_disk(const std::filesystem::path& path, std::string_view bytes) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "wb"), close);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
    throw std::system_error(errno, std::generic_category(), path);
  }
}

std::string file_name_of(const Download& download) {
  return download.url.substr(download.url.rfind('/') + 1);
}

std::string source_of(const Download& download, const NamedSet& set, const std::string& mirror) {
  if (mirror.empty()) {
    return download.url;
  }
  return fmt::format("{}/{}/{}", mirror.substr(0, mirror.find_last_not_of('/') + 1),
                     set.folder.string(), file_name_of(download));
}

void verify(const Download& download, std::string_view bytes) {
  const bool has_sha256 = !download.sha256.empty();
  const std::string expected = lower_case(has_sha256 ? download.sha256 : download.md5);
  if (const std::string found = has_sha256 ? sha256(bytes) : md5(bytes); found != expected) {
    throw TransferError(fmt::format("its {} checksum is {}, not {}", has_sha256 ? "SHA-256" : "MD5",
                                    found, expected),
                        false);
  }
}

std::string get_with_retries(const std::string& url, const std::string& name,
                             const FetchOptions& options) {
  std::chrono::milliseconds pause = options.first_pause;
  for (unsigned attempt = 1;; ++attempt, pause *= 2) {
    try {
      return http_get(url, options.patience, [&](std::size_t received, std::size_t total) {
        options.on_progress(name, received, total);
      });
    } catch (const TransferError& error) {
      if (!error.may_pass() || attempt >= options.attempts) {
        throw;
      }
      options.on_retry(error.what());
    }
    std::this_thread::sleep_for(pause);
  }
}

void install(const Download& download, const std::string& url, const std::filesystem::path& folder,
             const FetchOptions& options) {
  const std::string name = file_name_of(download);
  std::vector<std::string> lacking =
      download.extract.empty() ? std::vector{name} : download.extract;
  std::erase_if(lacking,
                [&](const std::string& file) { return std::filesystem::exists(folder / file); });
  if (lacking.empty()) {
    return;
  }
  const std::string bytes = get_with_retries(url, name, options);
  verify(download, bytes);

  // A file is written in full before it is renamed into place.
  std::filesystem::create_directories(folder);
  const TemporaryFolder staging(folder / ".download-");
  const std::filesystem::path downloaded = staging.path() / name;
  write_to_disk(downloaded, bytes);
  for (const std::string& member : download.extract) {
    write_to_disk(staging.path() / member, read_member(downloaded, member).bytes);
  }
  for (const std::string& file : lacking) {
    std::filesystem::rename(staging.path() / file, folder / file);
  }
}

}  // namespace

void fetch(const NamedSet& set, const std::filesystem::path& data_folder,
           const FetchOptions& options) {
  if (set.downloads.empty()) {
    throw MissingDataError(set, data_folder);
  }
  for (const Download& download : set.downloads) {
    const std::string url = source_of(download, set, options.mirror);
    try {
      install(download, url, data_folder / set.folder, options);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format(
          "cannot fetch {}: {}\n{} {} {}", url, error.what(), manual_instructions(set, data_folder),
          download.extract.empty() ? "Download" : "Unpack", download.url));
    }
  }
}

}  // namespace hdsim::datasets
