#include "study/config/upgrade.hpp"

#include "keys/quantity.hpp"

namespace hdsim::study {
namespace {

/// Format 1 wrote even a large `goal.max_loss` as a bare number.
void spell_out_losses(Node& node, bool is_loss) {
  if (const auto loss = is_loss ? parse_quantity(node.text, "") : std::nullopt) {
    node.text = to_node(*loss, key_table().find("goal.max_loss")->type).text;
  }
  for (Node& child : node.children) {
    spell_out_losses(child, is_loss || child.key.ends_with("max_loss"));
  }
}

/// Its files were split at random.
void keep_random_split(Description& study) {
  if (study.gives("dataset.train") && !study.gives("dataset.test") &&
      !study.gives("dataset.split")) {
    study.settings.set(
        {key_table().find("dataset.split"), std::string("random"), {study.file}, {}});
  }
}

/// Beside a goal for the yield, it wrote out the transient faults that drew no chip.
void let_yield_imply_chips(Description& study) {
  const auto value_of = [&study](std::string_view name) {
    const Setting* setting = study.settings.find(key_table().find(name));
    return setting != nullptr ? to_text(setting->value) : "";
  };
  if (parse_quantity(value_of("goal.min_yield"), "") && value_of("memory.faults") == "transient" &&
      value_of("memory.clustering") == "0") {
    study.settings.erase(key_table().find("memory.faults"));
    if (value_of("trials") == "10") {
      study.settings.erase(key_table().find("trials"));
    }
  }
}

}  // namespace

Description read_any_format(Node root, const std::filesystem::path& file,
                            const std::filesystem::path& configs, bool to_run) {
  const Node* recorded = root.find("recorded");
  if (recorded == nullptr || read_record(*recorded).format == study_format) {
    return read_description(root, file, configs);
  }
  spell_out_losses(root, false);
  Description study = read_description(root, file, configs);
  keep_random_split(study);
  study.presets.adopt([](const Key& key) {
    return key.name == "platform.max_clock" || key.name.starts_with("platform.speed.") ||
           key.name == "platform.dma.power_of_two" || key.name == "platform.supply.settling_s";
  });
  if (to_run) {
    let_yield_imply_chips(study);
  }
  return study;
}

}  // namespace hdsim::study
