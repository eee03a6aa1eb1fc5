#include "formats/limits.hpp"
#include "study/keys/provisos.hpp"

namespace hdsim::study {
namespace {

using hdc::EncoderConfig;
using hdc::ModelConfig;

constexpr Proviso with_window{
    [](const Point& point) { return has_window(point.model.encoder.kind); },
    "with the locality, banded and patch encoders"};
constexpr Proviso without_binarize{[](const Point& point) { return !point.model.encoder.binarize; },
                                   "without model.binarize"};
constexpr Proviso with_retraining{
    [](const Point& point) { return point.model.training.epochs > 0; },
    "with model.epochs above 0"};
constexpr Proviso with_corrections{
    [](const Point& point) { return with_retraining.holds(point) || point.online_refresh; },
    "with retraining or online learning"};
constexpr Proviso with_pruning{[](const Point& point) { return point.model.prune.fraction > 0; },
                               "with model.prune.fraction above 0"};

void add_encoder_keys(const Section<EncoderConfig>& encoder) {
  encoder.add("encoder", &EncoderConfig::kind, "How a sample becomes a hypervector.");
  encoder.add("dimensions", &EncoderConfig::dimensions, "The length of a hypervector.")
      .range(1, max_dimensions);
  encoder
      .add("window", &EncoderConfig::window,
           "The features that one dimension reads, or the side of its patch.")
      .range(1, max_dimensions)
      .when(with_window);
  encoder
      .add("density", &EncoderConfig::density, "The share of the features that a dimension reads.")
      .range(0, 1)
      .positive()
      .when(only::with_sparse);
  const auto id_level = encoder.when(only::with_id_level);
  id_level.add("levels", &EncoderConfig::levels, "The levels that a feature is divided into.")
      .range(2, 256);
  id_level.add("binarize", &EncoderConfig::binarize, "Keeps only the sign of each sum.");
  id_level
      .add("encoded_bits", &EncoderConfig::encoded_bits,
           "The width at which a sum saturates; auto never does.")
      .unit("bits")
      .range(2, hdc::max_encoded_bits)
      .word("auto")
      .when(without_binarize);
}

}  // namespace

void add_model_keys(const Section<Point>& study) {
  const auto model = study.section("model", &Point::model).affects(Stage::Model);
  const auto trained = model.when(only::without_import);
  add_encoder_keys(trained.section("", &ModelConfig::encoder).affects(Stage::Encoding));

  const auto quantizer = model.section("", &ModelConfig::quantizer);
  quantizer
      .add("similarity", &hdc::QuantizerConfig::similarity,
           "What ranks the classes. With model.import, the default is the file's, or dot if it has "
           "a bias.")
      .implied([](Point& point, bool is_given) {
        if (!is_given && !point.import.empty()) {
          point.model.quantizer.similarity = point.imported.similarity;
        }
      });
  quantizer
      .add("bits", &hdc::QuantizerConfig::bits,
           "The stored width of a class's words. With model.import, the default is the file's.")
      .unit("bits")
      .range(1, hdc::max_word_bits)
      .implied([](Point& point, bool is_given) {
        // Fractions that share one scale need more bits to keep their answers.
        hdc::QuantizerConfig& config = point.model.quantizer;
        if (!is_given && !point.import.empty()) {
          config.bits = point.imported.bits.value_or(
              config.similarity == hdc::Similarity::Dot ? 16 : config.bits);
        }
      });
  quantizer.add("quantizer", &hdc::QuantizerConfig::kind, "How the model is fitted to that width.")
      .when(only::with_wide_words);

  const auto training = trained.section("", &ModelConfig::training);
  training.add("epochs", &hdc::TrainingConfig::epochs, "The most passes of retraining.")
      .range(0, 10'000);
  training
      .add("batch", &hdc::TrainingConfig::batch,
           "The samples between refreshes of the quantized model.")
      .range(1, 1e9)
      .when(with_retraining);
  training
      .add("margin", &hdc::TrainingConfig::margin,
           "Also corrects a sample that wins by less than this, in cosine.")
      .range(0, 2)
      .when(with_corrections);
  training
      .add("keep", &hdc::TrainingConfig::keep,
           "The epoch whose model is kept. Finding the best takes a second pass in each.")
      .when(with_retraining);

  const auto prune = trained.section("prune", &ModelConfig::prune).affects(Stage::Pruning);
  prune.add("metric", &hdc::PruneConfig::metric, "How the dimensions to keep are chosen.")
      .when(with_pruning);
  prune.add("fraction", &hdc::PruneConfig::fraction, "The share of the dimensions to drop.")
      .range(0, 0.9999);

  study
      .add("model.import", &Point::import,
           "A MODEL.npz, which stands in for the data set, the choice of encoder and training.")
      .affects(Stage::Data);
  study.add_rule({"model.bits", "model.import"}, [](const Point& point) -> std::string {
    return point.model.quantizer.bits == 1 && point.imported.is_unsigned
               ? "no word of the imported classes is negative, so one bit makes them all +1; if "
                 "they count ones, subtract half of each class's samples"
               : "";
  });
}

}  // namespace hdsim::study
