#include "study/simulate/input.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hdc/encoder.hpp"
#include "study/config/fingerprint.hpp"
#include "study/simulate/kept_work.hpp"

namespace hdsim::study {
namespace {

/// Names what a point reads. The seed is left out where it cannot matter, so that a sweep of seeds
/// reads its files once.
std::string source_of(Point point, const datasets::Catalogue& catalogue) {
  const datasets::DatasetConfig& data = point.dataset;
  const datasets::DataFiles& files =
      data.name.empty() ? data.files : find_set(catalogue, data.name).files;
  if (!point.import.empty() || (!files.test.empty() && data.train_limit == 0 &&
                                data.test_limit == 0 && data.validation == 0)) {
    point.seed = 0;
  }
  return fingerprint(point, Stage::Data) +
         (data.test_limit == 0 ? "" : fmt::to_string(fmt::join(data.spent_seeds, ",")));
}

InputShape shape_of(const Input& input) {
  InputShape shape;
  shape.test_samples = input.test_labels().size();
  shape.features = input.test_features() != nullptr ? input.test_features()->columns() : 0;
  if (input.data) {
    shape.classes = input.data->class_names.size();
    shape.train_samples = input.data->train.labels.size();
    shape.validation_samples = input.data->validation.labels.size();
    shape.test_is_unused = input.data->test_is_unused;
    shape.image_columns = input.data->image_columns;
  } else {
    shape.classes = input.imported->classes.rows();
    shape.dimensions = input.imported->classes.columns();
    shape.query_bits = input.imported->queries.bits();
    shape.has_bias = !input.imported->bias.empty();
  }
  return shape;
}

}  // namespace

std::shared_ptr<const Input> Inputs::load(const Point& point) {
  const std::string source = source_of(point, catalogue_);
  if (const auto found = std::ranges::find(recent_, source, &decltype(recent_)::value_type::first);
      found != recent_.end()) {
    return found->second;
  }
  make_room();
  Input input;
  if (point.import.empty()) {
    input.data = load_data(point.dataset, point.seed, catalogue_, source, cache_);
    for (const std::string& warning : input.data->warnings) {
      warn_once(warning);
    }
  } else {
    input.imported = model_file::read_model(point.import);
  }
  const auto known = summaries_.try_emplace(source, Summary{input.sha256(), shape_of(input)}).first;
  if (known->second.sha256 != input.sha256()) {
    throw InputError({}, "the data changed while the study ran; run it again");
  }
  return recent_.emplace_back(source, std::make_shared<const Input>(std::move(input))).second;
}

void Inputs::warn_once(const std::string& warning) {
  if (warned_.insert(warning).second) {
    observer_.note("warning: " + warning);
  }
}

void Inputs::make_room() {
  constexpr std::size_t most_bytes = 256'000'000;
  const auto bytes = [this] {
    std::size_t sum = 0;
    for (const auto& [source, input] : recent_) {
      const InputShape& shape = summaries_.at(source).shape;
      sum += (shape.train_samples + shape.test_samples + shape.validation_samples) *
             (shape.features + 2 * shape.dimensions);
    }
    return sum;
  };
  constexpr std::size_t most_inputs = 32;
  while (recent_.size() >= most_inputs || bytes() > most_bytes) {
    recent_.pop_front();
  }
}

const Inputs::Summary& Inputs::summary(const Point& point) {
  // Neighbouring points mostly read the same, and comparing is much cheaper than fingerprinting.
  if (asked_summary_ != nullptr && asked_ == std::tie(point.seed, point.dataset, point.import)) {
    return *asked_summary_;
  }
  const std::string source = source_of(point, catalogue_);
  if (!summaries_.contains(source)) {
    load(point);
  }
  asked_ = std::tie(point.seed, point.dataset, point.import);
  asked_summary_ = &summaries_.at(source);
  return *asked_summary_;
}

const std::string& Inputs::sha256(const Point& point) { return summary(point).sha256; }

InputShape Inputs::shape(const Point& point) {
  InputShape shape = summary(point).shape;
  if (point.import.empty()) {
    shape.dimensions = point.model.encoder.dimensions;
    shape.query_bits = hdc::encoded_bits(point.model.encoder, shape.features);
  } else if (shape.has_bias && point.model.quantizer.similarity != hdc::Similarity::Dot) {
    warn_once(point.import.string() + ": its bias is left out where model.similarity is cosine");
    shape.has_bias = false;
  }
  return shape;
}

}  // namespace hdsim::study
