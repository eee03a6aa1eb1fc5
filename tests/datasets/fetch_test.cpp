#include "datasets/fetch.hpp"

#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "formats/checksum.hpp"
#include "tests/datasets/fixtures.hpp"
#include "tests/datasets/loopback_server.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

using Paths = std::vector<std::string>;

std::string http_reply(const std::string& status, const std::string& body,
                       const std::string& headers = "") {
  return "HTTP/1.1 " + status + "\r\nConnection: close\r\n" + headers +
         "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

/// A set whose one file, `abc`, is on a server with the given replies.
struct ServedSet {
  explicit ServedSet(std::vector<std::string> replies) : server(std::move(replies)) {
    set.name = "tiny";
    set.folder = "tiny";
    set.files.train = "rows.csv";
    set.downloads = {{server.url() + "/pub/rows.csv", "", "900150983cd24fb0d6963f7d28e17f72", {}}};
    options.patience = std::chrono::seconds(1);
    options.first_pause = std::chrono::milliseconds(1);
  }

  /// The message of the failure, if there is one.
  std::string fetch() const {
    try {
      datasets::fetch(set, folder.path(), options);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "";
  }

  [[nodiscard]] Paths files() const {
    Paths names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      if (entry.path().filename() != "tiny") {
        names.push_back(entry.path().filename());
      }
    }
    return names;
  }

  LoopbackServer server;
  ScratchFolder folder;
  datasets::NamedSet set;
  datasets::FetchOptions options;
};

TEST_CASE("a download follows redirects, reports progress, and happens once") {
  ServedSet served(
      {http_reply("302 Found", "", "Location: /moved\r\n"), http_reply("200 OK", "abc")});
  std::size_t received = 0;
  served.options.on_progress = [&](const std::string&, std::size_t bytes, std::size_t) {
    received = bytes;
  };
  CHECK(served.fetch().empty());
  CHECK(served.fetch().empty());
  CHECK(received == 3);
  CHECK(served.folder.read("tiny/rows.csv") == "abc");
  CHECK(served.files() == Paths{"rows.csv"});
  CHECK(served.server.finish() == Paths{"/pub/rows.csv", "/moved"});
}

TEST_CASE("a mirror stands in for the host, and only the wanted members of an archive stay") {
  const std::string archive = zipped({{"notes", "x"}, {"rows.csv", "abc"}});
  ServedSet served({http_reply("200 OK", archive)});
  served.set.downloads = {
      {served.server.url() + "/pub/all.zip", sha256(archive), "", {"rows.csv"}}};
  served.options.mirror = served.server.url() + "/mirror/";
  CHECK(served.fetch().empty());
  CHECK(served.folder.read("tiny/rows.csv") == "abc");
  CHECK(served.files() == Paths{"rows.csv"});
  CHECK(served.server.finish() == Paths{"/mirror/tiny/all.zip"});
}

TEST_CASE("a busy server and a broken connection are tried again") {
  std::string cut_short = http_reply("200 OK", "abc");
  cut_short.pop_back();
  ServedSet served({http_reply("503 Busy", ""), cut_short, http_reply("200 OK", "abc")});
  int retries = 0;
  served.options.on_retry = [&](const std::string&) { ++retries; };
  CHECK(served.fetch().empty());
  CHECK(retries == 2);
  CHECK(served.folder.read("tiny/rows.csv") == "abc");
}

TEST_CASE("a silent server is given up on and tried again" * doctest::test_suite("slow")) {
  ServedSet served({"", http_reply("200 OK", "abc")});
  CHECK(served.fetch().empty());
  CHECK(served.server.finish().size() == 2);
}

TEST_CASE("a failed download leaves nothing, and says where to put the files by hand") {
  const auto check_fails = [](const Paths& replies, const std::string& cause) {
    ServedSet served(replies);
    const std::string message = served.fetch();
    CAPTURE(message);
    CHECK(message.find(cause) != std::string::npos);
    CHECK(message.find("put rows.csv in " + (served.folder.path() / "tiny").string()) !=
          std::string::npos);
    CHECK(served.files().empty());
    CHECK(served.server.finish().size() == replies.size());
  };
  check_fails({http_reply("404 Not Found", "")}, "404");
  check_fails({http_reply("200 OK", "abd")}, "MD5 checksum");
  check_fails(Paths(3, http_reply("500 Broken", "")), "500");
  check_fails({"HTTP/1.1 200 OK\r\nContent-Length: 9000000000\r\n\r\n"}, "limit");
}

}  // namespace
}  // namespace hdsim::tests
