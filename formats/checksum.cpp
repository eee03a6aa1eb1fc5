#include "formats/checksum.hpp"

#include <array>
#include <fstream>
#include <memory>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

namespace hdsim {
namespace {

std::string digest(const EVP_MD* algorithm, std::initializer_list<std::string_view> parts) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                        EVP_MD_CTX_free);
  bool ok = context && EVP_DigestInit_ex(context.get(), algorithm, nullptr) == 1;
  for (const std::string_view part : parts) {
    ok = ok && EVP_DigestUpdate(context.get(), part.data(), part.size()) == 1;
  }
  std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
  unsigned size = 0;
  if (!ok || EVP_DigestFinal_ex(context.get(), bytes.data(), &size) != 1) {
    throw std::runtime_error(fmt::format("OpenSSL cannot compute {}", EVP_MD_name(algorithm)));
  }
  return fmt::format("{:02x}", fmt::join(bytes.begin(), bytes.begin() + size, ""));
}

}  // namespace

std::string sha256(std::string_view bytes) { return digest(EVP_sha256(), {bytes}); }

std::string sha256(std::initializer_list<std::string_view> parts) {
  return digest(EVP_sha256(), parts);
}

std::string sha256(const Samples& samples) {
  const std::span features = samples.features.values();
  return sha256({fmt::format("{};{};", samples.features.columns(), fmt::join(samples.labels, ",")),
                 {reinterpret_cast<const char*>(features.data()), features.size()}});
}

std::optional<std::string> digest_of_file(const std::filesystem::path& file) {
  std::error_code unknown;
  if (!is_regular_file(file, unknown)) {
    return std::nullopt;
  }
  // A chain of digests needs no more memory than a block.
  std::ifstream stream(file, std::ios::binary);
  std::string block(1U << 20, '\0');
  std::string chain;
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    chain = sha256({chain, {block.data(), static_cast<std::size_t>(stream.gcount())}});
  }
  return stream.eof() ? std::optional(chain) : std::nullopt;
}

std::string md5(std::string_view bytes) { return digest(EVP_md5(), {bytes}); }

}  // namespace hdsim
