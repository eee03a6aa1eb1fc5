#include "study/run/workbench.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "hdc/import.hpp"
#include "hdc/pruning.hpp"
#include "hdc/searcher.hpp"
#include "hdc/training.hpp"
#include "os/machine.hpp"
#include "os/parallel_for.hpp"
#include "study/simulate/design.hpp"
#include "study/simulate/kept_work.hpp"

namespace hdsim::study {

std::optional<hdc::Encoder> Workbench::Encoding::kept_encoder(const ModelRecord& model) const {
  if (input->imported && input->imported->encoding) {
    return input->imported->encoding->encoder;
  }
  return model.kept.empty() ? encoder : encoder->restricted_to(model.kept);
}

namespace {

/// What may be held beyond the one model that must be, so that jobs have several to work on.
double spare_bytes() { return std::min(512e6, memory_limit_bytes() / 6); }

hdc::Hypervectors encode_in_parallel(const hdc::Encoder& encoder, const Matrix<Feature>& samples,
                                     std::size_t jobs) {
  constexpr std::size_t slice_rows = 512;
  hdc::Hypervectors encoded(samples.rows(), encoder.dimensions(), encoder.bits());
  parallel_for(ceil_div(samples.rows(), slice_rows), jobs, [&](std::size_t slice) {
    const std::size_t first = slice * slice_rows;
    const std::size_t rows = std::min(slice_rows, samples.rows() - first);
    encoder.encode(samples.values().subspan(first * samples.columns(), rows * samples.columns()),
                   encoded, first);
  });
  return encoded;
}

std::shared_ptr<const hdc::Hypervectors> pruned(const std::shared_ptr<const hdc::Hypervectors>& all,
                                                const ModelRecord& model) {
  return !all || all->dimensions() == model.dimensions()
             ? all
             : std::make_shared<hdc::Hypervectors>(all->select(model.kept));
}

Tally tally_without_faults(std::span<const Label> labels, std::span<const Label> predictions) {
  Tally tally{
      {faultsim::SamplingUnit::Nothing, {}}, {faultsim::TrialOutcome()}, {labels, predictions}};
  for (std::size_t query = 0; query < labels.size(); ++query) {
    tally.outcomes.front().record(labels[query], predictions[query], predictions[query]);
  }
  return tally;
}

/// Adds to a model's record how it answers without faults.
void examine(const PreparedModel& model, const MemorySettings& memory, ModelRecord& record) {
  const Input& input = *model.input;
  const hdc::Searcher searcher(model.trained->quantized, record.shape.query_bits);
  const std::vector<Label> predictions = searcher.predict(*model.queries);
  record.epochs = model.trained->epochs.size();
  record.accuracy = hdc::accuracy(predictions, input.test_labels());
  record.clean = {tally_without_faults(input.test_labels(), predictions), {}};
  if (model.validation) {
    record.clean.validation =
        tally_without_faults(input.data->validation.labels, searcher.predict(*model.validation));
  }
  if (memory.vulnerability) {
    record.vulnerability = vulnerability_of(
        faultsim::Baseline(model.trained->quantized, *model.queries, input.test_labels()),
        memory.protection.norms);
  }
  if (input.data) {
    record.class_names = input.data->class_names;
  } else if (!input.imported->predictions.empty()) {
    record.agreement = hdc::accuracy(predictions, input.imported->predictions);
  }
}

Learning train(const PlannedModel& model, const hdc::Hypervectors& samples,
               std::span<const Label> labels, const std::vector<hdc::Dimension>& kept) {
  const auto train_on = [&](const hdc::Hypervectors& encoded) {
    return hdc::train(encoded, labels, model.shape.classes, model.point.model.quantizer,
                      model.point.model.training, model.point.seed);
  };
  return {kept, kept.empty() ? train_on(samples) : train_on(samples.select(kept))};
}

}  // namespace

std::vector<Workbench::Batch> Workbench::batches(const Batch& models) {
  const double budget_bytes = spare_bytes();
  std::vector<Batch> batches;
  double extra_bytes = 0;
  for (const PlannedModel* model : models) {
    if (!batches.empty()) {
      const bool shares = batches.back().back()->encoding_key == model->encoding_key;
      extra_bytes += model->need.model_bytes + (shares ? 0 : model->need.encoding_bytes);
    }
    if (batches.empty() || extra_bytes > budget_bytes) {
      batches.emplace_back();
      extra_bytes = 0;
    }
    batches.back().push_back(model);
  }
  return batches;
}

Workbench::Encoding Workbench::encode(const PlannedModel& model) {
  if (const auto known = encoded_.find(model.encoding_key); known != encoded_.end()) {
    return known->second;
  }
  Encoding encoding;
  encoding.input = inputs_.load(model.point);
  const auto& data = encoding.input->data;
  if (!data) {
    encoding.test = {encoding.input, &encoding.input->imported->queries};
    return encoding;
  }
  const InputShape& shape = model.shape;
  hdc::Encoder& encoder = encoding.encoder.emplace(encoder_config(model.point, shape),
                                                   shape.features, model.point.seed);
  if (encoder.config().has_thresholds) {
    encoder = encoder.centred_on(data->train.features);
  }
  encoding.test =
      std::make_shared<hdc::Hypervectors>(encode_in_parallel(encoder, data->test.features, jobs_));
  if (!data->validation.labels.empty()) {
    encoding.validation = std::make_shared<hdc::Hypervectors>(
        encode_in_parallel(encoder, data->validation.features, jobs_));
  }

  // It holds the queries, and keeps the samples and the encoder's tables alive.
  const std::size_t queries = shape.test_samples + shape.validation_samples;
  const std::size_t bytes =
      queries * hdc::packed_bytes(shape.dimensions, encoder.bits() > 1 ? 16 : 1) +
      (queries + shape.train_samples + shape.dimensions) * shape.features;
  if ((encoded_bytes_ += static_cast<double>(bytes)) > spare_bytes() * 0.6) {
    encoded_.clear();
    encoded_bytes_ = 0;
  } else {
    encoded_[model.encoding_key] = encoding;
  }
  return encoding;
}

std::vector<PreparedModel> Workbench::prepare(const Batch& models, const OnTrained& on_trained) {
  std::map<std::string, Encoding> encodings;
  Batch untrained;
  for (const PlannedModel* model : models) {
    if (!encodings.contains(model->encoding_key)) {
      encodings[model->encoding_key] = encode(*model);
    }
    if (!learned_.contains(model->key)) {
      untrained.push_back(model);
    }
  }
  learn(untrained, encodings, on_trained);

  std::vector<PreparedModel> prepared;
  for (const PlannedModel* model : models) {
    const Learned& learned = learned_.at(model->key);
    const Encoding& encoding = encodings.at(model->encoding_key);
    prepared.push_back(
        {learned.record, learned.trained, encoding.input, pruned(encoding.test, learned.record),
         pruned(encoding.validation, learned.record), encoding.kept_encoder(learned.record)});
  }
  for (const PlannedModel* model : untrained) {
    learned_bytes_ +=
        2.0 * static_cast<double>(learned_.at(model->key).trained->integer.values().size_bytes());
    if (learned_bytes_ > spare_bytes()) {
      learned_.erase(model->key);
    }
  }
  return prepared;
}

void Workbench::learn(const Batch& models, std::map<std::string, Encoding>& encodings,
                      const OnTrained& on_trained) {
  std::vector<std::optional<Learning>> known;
  std::map<std::string, std::vector<hdc::Dimension>> kept;
  Batch to_prune;
  for (const PlannedModel* model : models) {
    Encoding& encoding = encodings.at(model->encoding_key);
    if (known.emplace_back(find_learning(cache(), cache_key(model->key, model->shape))) ||
        !encoding.encoder) {
      continue;
    }
    if (encoding.train.rows() == 0) {
      encoding.train =
          encode_in_parallel(*encoding.encoder, encoding.input->data->train.features, jobs_);
    }
    const std::size_t dimensions = model->shape.dimensions;
    if (kept.try_emplace(model->pruning_key).second &&
        hdc::kept_count(model->point.model.prune, dimensions) < dimensions) {
      to_prune.push_back(model);
    }
  }
  parallel_for(to_prune.size(), jobs_, [&](std::size_t index) {
    const PlannedModel& model = *to_prune[index];
    const Encoding& encoding = encodings.at(model.encoding_key);
    kept.at(model.pruning_key) =
        hdc::choose_dimensions(model.point.model.prune, *encoding.encoder,
                               encoding.input->data->train, encoding.train, model.shape.classes);
  });

  std::mutex turn;
  parallel_for(models.size(), jobs_, [&](std::size_t index) {
    const PlannedModel& model = *models[index];
    const Point& point = model.point;
    const Encoding& encoding = encodings.at(model.encoding_key);
    const Input& input = *encoding.input;
    std::optional<Learning>& learning = known[index];
    if (input.imported) {
      learning = {{},
                  hdc::import_model(input.imported->classes, point.model.quantizer,
                                    input.imported->bias, model.shape.query_bits)};
    } else if (!learning) {
      learning = train(model, encoding.train, input.data->train.labels, kept.at(model.pruning_key));
      keep_learning(cache(), cache_key(model.key, model.shape), *learning);
    }

    ModelRecord record;
    record.data_sha256 = model.data_sha256;
    record.shape = model.shape;
    record.kept = learning->kept;
    if (encoding.encoder) {
      record.encoder = encoding.encoder->config();
    } else if (const auto& own = input.imported->encoding) {
      record.encoder = own->encoder.config();
      record.kept.assign(own->encoder.kept().begin(), own->encoder.kept().end());
    }

    auto trained = std::make_shared<const hdc::TrainedModel>(std::move(learning->model));
    examine({{},
             trained,
             encoding.input,
             pruned(encoding.test, record),
             pruned(encoding.validation, record)},
            point.memory, record);

    const std::scoped_lock lock(turn);
    learned_[model.key] = {std::move(record), std::move(trained)};
    if (on_trained) {
      on_trained(model);
    }
  });
}

}  // namespace hdsim::study
