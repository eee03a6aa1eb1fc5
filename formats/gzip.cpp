#include "formats/gzip.hpp"

#include <new>
#include <stdexcept>
#include <utility>

namespace hdsim {

GzipReader::GzipReader(std::unique_ptr<std::istream> packed) : packed_(std::move(packed)) {
  constexpr int gzip_wrapper = 16;
  if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) {
    throw std::bad_alloc();
  }
}

std::string_view GzipReader::read() {
  stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
  stream_.avail_out = static_cast<uInt>(output_.size());
  while (stream_.avail_out > 0) {
    if (stream_.avail_in == 0) {
      stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
      stream_.avail_in =
          static_cast<uInt>(packed_->read(input_.data(), std::ssize(input_)).gcount());
    }
    if (is_between_members_ && stream_.avail_in == 0) {
      break;
    }
    if (is_between_members_ && *stream_.next_in == 0) {  // Padding, as tape archives have.
      ++stream_.next_in;
      --stream_.avail_in;
      continue;
    }
    const int status = inflate(&stream_, Z_NO_FLUSH);
    is_between_members_ = status == Z_STREAM_END && inflateReset(&stream_) == Z_OK;
    if (status != Z_OK && !is_between_members_) {
      throw std::runtime_error(stream_.msg != nullptr ? stream_.msg : "truncated");
    }
  }
  return std::string_view(output_).substr(0, output_.size() - stream_.avail_out);
}

}  // namespace hdsim
