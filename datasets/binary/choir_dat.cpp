#include "datasets/binary/choir_dat.hpp"

#include <cstdint>
#include <utility>

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "formats/binary/byte_order.hpp"
#include "formats/limits.hpp"
#include "formats/text/strings.hpp"

namespace hdsim::datasets {

bool is_choir_dat_name(std::string_view name) {
  const std::string file_name = lower_case(name.substr(name.rfind('/') + 1));
  return file_name.find(".choir_dat") != std::string::npos;
}

Array parse_choir_dat(InputFile file) {
  constexpr std::size_t word = 4;
  constexpr std::size_t header_size = 2 * word;
  std::string& bytes = file.bytes;
  const auto word_at = [&](std::size_t at) {
    return unsigned_from(std::string_view(bytes).substr(at, word), std::endian::little);
  };
  if (bytes.size() <= header_size) {
    throw InputError({file.name}, "the file holds no samples");
  }
  const std::size_t features = word_at(0);
  const std::size_t classes = word_at(word);
  if (features == 0 || features > max_features || classes > max_classes) {
    throw InputError(
        {file.name},
        fmt::format("the header gives {} features and {} classes; the limits are {} and {}",
                    features, classes, max_features, max_classes));
  }
  const std::size_t record_size = (features + 1) * word;
  const std::size_t samples = (bytes.size() - header_size) / record_size;
  if (header_size + samples * record_size != bytes.size()) {
    throw InputError({file.name}, fmt::format("sample {} is cut short of its {} features and label",
                                              samples + 1, features));
  }
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const std::size_t at = header_size + sample * record_size + features * word;
    const std::uint32_t label = word_at(at);
    // Labels should count from 0, but some writers count from 1.
    if (label > classes) {
      throw InputError({file.name},
                       fmt::format("sample {} has the label {}, but the header gives {} classes",
                                   sample + 1, static_cast<std::int32_t>(label), classes));
    }
    const auto as_float = std::bit_cast<std::uint32_t>(static_cast<float>(label));
    for (std::size_t byte = 0; byte < word; ++byte) {
      bytes[at + byte] = static_cast<char>(as_float >> (8 * byte));
    }
  }
  const ElementType type{ElementKind::Float, word, std::endian::little};
  return {std::move(file), {type, {samples, features + 1}, false, header_size}};
}

}  // namespace hdsim::datasets
