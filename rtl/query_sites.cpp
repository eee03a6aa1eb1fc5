#include "rtl/query_sites.hpp"

#include <functional>

#include "hdc/words.hpp"

namespace hdsim::rtl {

QuerySites::QuerySites(const models::Blocks& blocks, const Model& model)
    : encoder_(blocks.encoder),
      query_(1, blocks.search.model.dimensions, blocks.search.model.query_bits),
      query_beats_(models::SearchPlan(blocks.search).query.cycles),
      item_address_(model.port("item_address")),
      side_address_(model.port("side_address")),
      offset_address_(model.port("offset_address")),
      item_port_{model.port("item_read"), model.port("item_data"), {}},
      side_port_{model.port("side_read"), model.port("side_data"), {}},
      offset_port_{model.port("offset_read"), model.port("offset_data"), {}},
      flips_port_{model.port("query_read"), model.port("query_flips"),
                  BitString(blocks.search.stream.width_bits)} {
  if (encoder_) {
    items_.emplace(encoder_->encoder, models::EncoderPlan(*encoder_).item_banks, encoder_->seed);
    clean_tables_ = tables_of(0, 0);
    item_port_.row = BitString(clean_tables_->items.width);
    side_port_.row = BitString(clean_tables_->side.width);
    offset_port_.row = BitString(clean_tables_->offsets.width);
  }
  if (blocks.search.lowered) {
    store_.emplace(query_.dimensions(), query_.bits(),
                   models::SearchPlan(blocks.search).query_banks, blocks.search.seed);
  }
}

void QuerySites::set_faults(const faultsim::FaultConfig& faults) {
  if (encoder_ && encoder_->lowered) {
    items_->set_faults(faults);
  }
  if (store_) {
    store_->set_faults(faults);
  }
}

std::shared_ptr<const EncoderTables> QuerySites::tables_of(std::uint64_t trial,
                                                           std::uint64_t query) {
  return std::make_shared<const EncoderTables>(
      lay_out_tables(encoder_.value(), items_->contents(), items_->read(trial, query)));
}

// Which cells of the query fail depends on what they hold, so software encodes it too.
void QuerySites::expect(std::uint64_t trial, std::uint64_t query,
                        std::span<const std::uint8_t> sample) {
  if (encoder_) {
    std::vector<Feature> features(encoder_->encoder.features());
    hdc::unpack_sample(sample, encoder_->encoder.config().feature_bits, features);
    encoder_->encoder.encode(features, query_, 0);
    const std::uint64_t flips = items_->reencode(trial, query, features, query_, 0);
    next_tables_.push_back(flips > 0 ? tables_of(trial, query) : clean_tables_);
    flips_ += flips;
  } else {
    query_.assign_packed(0, sample);
  }
  if (store_) {
    BitString& wrong = query_flips_.emplace_back(query_beats_ * flips_port_.row.size());
    BitString read = wrong;
    hdc::pack(query_.row(0), wrong.bytes());
    flips_ += store_->pass(trial, query, query_, 0);
    hdc::pack(query_.row(0), read.bytes());
    wrong.compute(std::bit_xor{}, wrong, read);
  }
}

void QuerySites::RowPort::load(const BitString& rows, std::size_t address) {
  if (address < rows.size() / row.size()) {
    row.copy(0, rows, address * row.size(), row.size());
  }
  is_fresh = true;
}

void QuerySites::sample() {
  if (item_port_.read.is_high()) {
    if (item_address_.value() == 0 && !next_tables_.empty()) {
      tables_ = std::move(next_tables_.front());
      next_tables_.pop_front();
    }
    item_port_.load(tables_->items.bits, item_address_.value());
  }
  if (side_port_.read.is_high()) {
    side_port_.load(tables_->side.bits, side_address_.value());
  }
  if (offset_port_.read.is_high()) {
    offset_port_.load(tables_->offsets.bits, offset_address_.value());
  }
  if (flips_port_.read.is_high() && !query_flips_.empty()) {
    flips_port_.load(query_flips_.front(), query_beat_);
    if (++query_beat_ == query_beats_) {
      query_beat_ = 0;
      query_flips_.pop_front();
    }
  }
}

void QuerySites::drive() {
  for (RowPort* port : {&item_port_, &side_port_, &offset_port_, &flips_port_}) {
    if (std::exchange(port->is_fresh, false)) {
      port->data.set(port->row);
    }
  }
}

}  // namespace hdsim::rtl
