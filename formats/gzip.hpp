#pragma once

#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include <zlib.h>

namespace hdsim {

/// Unpacks gzip and checks each member's CRC, which libarchive does not.
class GzipReader {
 public:
  explicit GzipReader(std::unique_ptr<std::istream> packed);
  GzipReader(const GzipReader&) = delete;
  GzipReader& operator=(const GzipReader&) = delete;
  ~GzipReader() { inflateEnd(&stream_); }

  /// The next bytes, and none at the end. Throws std::runtime_error at any damage.
  std::string_view read();

 private:
  std::unique_ptr<std::istream> packed_;
  std::string input_ = std::string(std::size_t{1} << 16, '\0');
  std::string output_ = input_;
  z_stream stream_{};
  bool is_between_members_ = false;
};

}  // namespace hdsim
