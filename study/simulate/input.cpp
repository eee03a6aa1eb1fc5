#include "study/simulate/input.hpp"

#include "hdc/encoder.hpp"
#include "study/keys/fingerprint.hpp"

namespace hdsim::study {
namespace {

/// Names what a point reads. The seed is left out where it cannot matter, so that a sweep of seeds
/// reads its files once.
std::string source_of(Point point, const datasets::Catalogue& catalogue) {
  const datasets::DatasetConfig& data = point.dataset;
  const datasets::DataFiles& files =
      data.name.empty() ? data.files : find_set(catalogue, data.name).files;
  if (!point.import.empty() ||
      (!files.test.empty() && data.train_limit == 0 && data.test_limit == 0)) {
    point.seed = 0;
  }
  return fingerprint(point, Stage::Data);
}

InputShape shape_of(const Input& input) {
  InputShape shape;
  shape.test_samples = input.test_labels().size();
  shape.features = input.test_features() != nullptr ? input.test_features()->columns() : 0;
  if (input.data) {
    shape.classes = input.data->class_names.size();
    shape.train_samples = input.data->train.labels.size();
  } else {
    shape.classes = input.imported->classes.rows();
    shape.dimensions = input.imported->classes.columns();
    shape.query_bits = input.imported->queries.bits();
  }
  return shape;
}

}  // namespace

std::shared_ptr<const Input> Inputs::load(const Point& point) {
  const std::string source = source_of(point, catalogue_);
  if (last_ && source == last_source_) {
    return last_;
  }
  last_.reset();
  Input input;
  if (point.import.empty()) {
    input.data = datasets::load(point.dataset, point.seed, catalogue_);
    for (const std::string& warning : input.data->warnings) {
      if (warned_.insert(warning).second) {
        observer_.note("warning: " + warning);
      }
    }
  } else {
    input.imported = model_file::read_model(point.import);
  }
  const auto known = summaries_.try_emplace(source, Summary{input.sha256(), shape_of(input)}).first;
  if (known->second.sha256 != input.sha256()) {
    throw InputError({}, "the data changed while the study ran; run it again");
  }
  last_source_ = source;
  last_ = std::make_shared<const Input>(std::move(input));
  return last_;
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
  }
  return shape;
}

}  // namespace hdsim::study
