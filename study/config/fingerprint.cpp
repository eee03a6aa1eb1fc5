#include "study/config/fingerprint.hpp"

#include <algorithm>

#include "study/config/key.hpp"

namespace hdsim::study {
namespace {

bool feeds(Stage first, Stage stage) {
  return first == Stage::Timing ? stage == first || stage == Stage::Result : first <= stage;
}

}  // namespace

std::string fingerprint(const Point& point, Stage stage) {
  std::string text;
  for (const Key& key : key_table().keys()) {
    const bool matters = std::ranges::any_of(key.effects, [&](const Key::Effect& effect) {
      return feeds(effect.stage, stage) && (effect.when == nullptr || effect.when(point));
    });
    const bool is_location = key.type.kind == ValueType::Kind::Path && key.identity == nullptr;
    if (!matters || (is_location && stage != Stage::Data) || !key.applies(point)) {
      continue;
    }
    const std::string value =
        key.identity != nullptr ? key.identity(point) : to_text(key.read(point));
    if (!value.empty()) {
      text.append(key.name).append("=").append(value).append("\n");
    }
  }
  return text;
}

}  // namespace hdsim::study
