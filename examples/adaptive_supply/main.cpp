// Firmware finds each of 100 chips a supply of its own by watching Razor. The energy is held
// against that at one fixed supply, the lowest that is as safe for all of them.

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <fmt/format.h>

#include "core/random.hpp"
#include "energy/bill.hpp"
#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "platform.hpp"
#include "study/presets/load_preset.hpp"

namespace {

using namespace hdsim;

constexpr std::uint32_t chips = 100;
constexpr std::uint32_t classes = 10;
constexpr std::uint32_t features = 64;
constexpr Records batch{.address = 0, .stride = features, .count = 40};
constexpr Records probe{.address = 0x10000, .stride = features, .count = 1};

/// Noisy copies of one random pattern a class.
Samples draw_samples(std::size_t count, std::string_view purpose) {
  Samples samples{{count, features}, {}};
  RandomStream noise(1, purpose);
  for (std::size_t row = 0; row < count; ++row) {
    RandomStream pattern(1, "pattern", {samples.labels.emplace_back(row % classes)});
    std::ranges::generate(samples.features.row(row), [&] {
      return static_cast<Feature>(pattern.below(128) - noise.below(128));
    });
  }
  return samples;
}

struct Experiment {
  platforms::PlatformConfig preset = study::load_preset("fdx22");
  hdc::Encoder encoder{{.dimensions = 1000, .encoded_bits = {}}, features, 1};
  models::ClassifierConfig classifier{.classes = classes,
                                      .dimensions = encoder.dimensions(),
                                      .protection = {.scheme = faultsim::Protection::BitMask},
                                      .encoder = encoder,
                                      .training = hdc::TrainingConfig(),
                                      .seed = 1};
  Samples training = draw_samples(160, "training");
  Samples queries = draw_samples(batch.count, "queries");
  hdc::Model model = hdc::train(encoder.encode(training.features), training.labels, classes,
                                classifier.quantizer, {}, 1)
                         .quantized;
  std::vector<Label> clean =
      hdc::Searcher(model, encoder.bits()).predict(encoder.encode(queries.features));
  bool has_gained = false;

  void load(Platform& platform, Firmware& firmware) const {
    const Records words{.address = 0x20000, .stride = 1024, .count = classes};
    std::vector<std::uint8_t> packed(hdc::packed_bytes(model.dimensions(), model.bits));
    for (std::size_t label = 0; label < classes; ++label) {
      hdc::pack_words(model.words.row(label), model.bits, packed);
      platform.place(words.address + label * words.stride, std::as_bytes(std::span(packed)));
    }
    firmware.execute(HDSIM_COMMAND_LOAD_MODEL, words);
    platform.place(batch.address, std::as_bytes(queries.features.values()));
  }

  /// The energy of what `work` has the accelerator do.
  template <typename Work>
  energy::Bill price(Platform& platform, const Work& work) const {
    std::ignore = platform.accelerator.take_usage();
    work();
    return energy::price(preset.technology, platform.accelerator.take_usage());
  }

  void run(Platform& platform) {
    Firmware firmware(platform);
    load(platform, firmware);
    faultsim::FaultConfig faults;
    faults.kinds = {faultsim::FaultKind::Permanent};
    platform.accelerator.set_error_curve(preset.curve, faults);
    const auto classify = [&] { firmware.execute(HDSIM_COMMAND_INFER, batch); };

    std::vector<std::uint32_t> supplies_mv;
    double search_j = 0;
    double chip_j = 0;
    double memory_j = 0;
    std::uint32_t sound_chips = 0;
    for (std::uint32_t chip = 0; chip < chips; ++chip) {
      platform.accelerator.datapath().set_trial(chip);
      search_j +=
          price(platform, [&] { supplies_mv.push_back(firmware.adapt_supply(probe)); }).total_j() /
          chips;
      const energy::Bill bill = price(platform, classify);
      chip_j += bill.total_j() / chips;
      memory_j += bill.memory_j / chips;
      std::vector<Label> predictions(batch.count);
      platform.fetch(batch.end(), std::as_writable_bytes(std::span(predictions)));
      sound_chips += predictions == clean ? 1U : 0U;
    }

    const auto [lowest_mv, safe_mv] = std::ranges::minmax(supplies_mv);
    firmware.set_supply(safe_mv);
    const energy::Bill fixed = price(platform, classify);
    fmt::print("{} queries at a fixed {} mV, in joules:\n", batch.count, safe_mv);
    for (const auto& [module, joules] : fixed.joules_by_module()) {
      fmt::print("  {:<15}{:.6e}\n", module, joules);
    }
    fmt::print(
        "{} chips settle from {} to {} mV, and {} of them give every answer as without faults.\n",
        chips, lowest_mv, safe_mv, sound_chips);
    fmt::print("On average they save {:.1f}% in the memory and {:.1f}% on the chip.\n",
               100 * (1 - memory_j / fixed.memory_j), 100 * (1 - chip_j / fixed.total_j()));
    fmt::print("The search for a supply pays for itself in {:.0f} queries.\n",
               search_j / (fixed.total_j() - chip_j) * batch.count);
    has_gained = sound_chips == chips && chip_j < fixed.total_j();
  }
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  Experiment experiment;
  Platform platform("platform", experiment.preset.accelerator, experiment.classifier,
                    [&](Platform& self) { experiment.run(self); });
  sc_core::sc_start();
  return experiment.has_gained ? EXIT_SUCCESS : EXIT_FAILURE;
}
