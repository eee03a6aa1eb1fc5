#include "study/config/fingerprint.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/checksum.hpp"
#include "study/keys/key.hpp"

namespace hdsim::study {
namespace {

/// Raised by any change to the code or to a default after which the same study gives other results,
/// so that no stored one is taken for current.
constexpr int simulator_revision = 5;
/// The same, of a change to times and counts alone. Stored models and trials stay current.
constexpr int platform_revision = 1;

bool feeds(Stage first, Stage stage) {
  return first == Stage::Timing ? stage == first || stage == Stage::Result : first <= stage;
}

}  // namespace

std::string fingerprint(const Point& point, Stage stage) {
  std::string text;
  for (const Key& key : key_table().keys) {
    const bool matters = std::ranges::any_of(key.effects, [&](const Key::Effect& effect) {
      return feeds(effect.stage, stage) && (effect.when == nullptr || effect.when(point));
    });
    const bool is_location = key.type.kind == ValueType::Kind::Path && key.identity == nullptr;
    if (!matters || (is_location && stage != Stage::Data) || !key.applies(point)) {
      continue;
    }
    const std::string value =
        key.identity != nullptr ? key.identity(point) : to_text(key.read(point));
    if (value != key.default_text) {
      text.append(key.name).append("=").append(value).append("\n");
    }
  }
  return text;
}

std::string record_key(const Point& point, Stage stage, std::string_view data_sha256,
                       std::string_view more) {
  const int revision = simulator_revision + (feeds(Stage::Timing, stage) ? platform_revision : 0);
  return sha256(fmt::format("{} {} {} {}\n{}{}", revision, faultsim::stream_version,
                            static_cast<int>(stage), data_sha256, fingerprint(point, stage), more));
}

}  // namespace hdsim::study
