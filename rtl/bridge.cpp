#include "rtl/bridge.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/common/payload.hpp"

namespace hdsim::rtl {

Bridge::Bridge(const sc_core::sc_module_name& name, const models::Blocks& blocks, Library library)
    : Datapath(name),
      clock_(blocks.search.clock_mhz),
      shape_(blocks.search.model),
      sample_bits_(blocks.encoder ? blocks.encoder->encoder.features() *
                                        blocks.encoder->encoder.config().feature_bits
                                  : shape_.dimensions * shape_.query_bits),
      model_(std::move(library)),
      banks_("banks", blocks, model_),
      sites_(blocks, model_),
      search_ledger_("search", clock_, models::SearchPlan(blocks.search).query.actions,
                     models::SearchPlan(blocks.search).score.actions),
      beat_(blocks.search.stream.width_bits) {
  constexpr models::Cycles longest_pipelines = 100'000;
  patience_ = longest_pipelines +
              2 * (sample_bits_ + shape_.dimensions * shape_.query_bits + shape_.layout().cells());
  if (blocks.encoder) {
    const models::Step sample = models::EncoderPlan(*blocks.encoder).sample;
    encoder_ledger_.emplace("encoder", clock_, sample.actions);
    patience_ += 2 * sample.cycles;
  }
  input.bind(records_);
  predictions_.bind(output);
  records_.register_b_transport(this, &Bridge::b_transport);

  model_.port("bias").set(bias_bits(blocks.search));
  const Port reset = model_.port("rst_n");
  reset.set(false);
  model_.evaluate();
  pulse();
  reset.set(true);

  SC_THREAD(run_clock);
  constexpr std::size_t stack_bytes = std::size_t{64} << 20U;  // Verilator keeps wide values there.
  set_stack_size(stack_bytes);
  SC_THREAD(deliver_predictions);
}

bool Bridge::accepts(const models::Task& task) const {
  return task.command == models::Command::LoadModel ||
         (task.command == models::Command::Infer && task.encodes() == encoder_ledger_.has_value());
}

void Bridge::begin(const models::Task& task) {
  task_ = task;
  entered_ = finished_ = 0;
}

sc_core::sc_time Bridge::drain() {
  while (finished_ < task_.count) {
    wait(progress_);
  }
  return std::max(finished_at_, task_.start);
}

void Bridge::set_faults(const faultsim::FaultConfig& faults) {
  banks_.memory.set_faults(faults);
  sites_.set_faults(faults);
}

void Bridge::set_trial(std::uint64_t trial) {
  trial_ = trial;
  banks_.memory.set_trial(trial);
}

faultsim::FlipCounts Bridge::take_flips() {
  flips_.silent += sites_.take_flips();
  return std::exchange(flips_, {});
}

void Bridge::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!models::require_plain_write(payload)) {
    return;
  }
  const std::span<const std::uint8_t> record = models::data_of(payload);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  if (task_.command == models::Command::LoadModel) {
    finish_record(banks_.write(task_.first + entered_++, record, models::time_at(delay)));
    delay = models::delay_until(finished_at_);
    return;
  }
  sites_.expect(trial_, task_.first_read + entered_, record);
  offer_ = {bits_of(record, ceil_div(sample_bits_, beat_.size()) * beat_.size()),
            clock_.edge_at(models::time_at(delay))};
  offered_.notify();
  wait(entered_event_);
  delay = models::delay_until(clock_.time_of(edge_));
}

void Bridge::run_clock() {
  while (true) {
    while (!offer_ && finished_ == entered_) {
      wait(offered_);
    }
    if (finished_ == entered_) {
      edge_ = std::max(edge_, offer_->edge);
    }
    wait(models::delay_until(clock_.time_of(edge_) + sc_core::sc_get_time_resolution()));
    run_cycle();
  }
}

void Bridge::run_cycle() {
  const bool offers = offer_ && offer_->edge <= edge_;
  const bool takes = taken_at_ && *taken_at_ <= edge_ + 1;
  if (offers) {
    beat_.copy(0, offer_->beats, offer_->next_bit, beat_.size());
    sample_data_.set(beat_);
  }
  sample_valid_.set(offers);
  prediction_ready_.set(takes);
  banks_.drive(edge_);
  sites_.drive();
  clk_.set(false);
  model_.evaluate();

  banks_.sample(edge_, task_.first_read + finished_);
  sites_.sample();
  if (encoding_.is_high()) {
    encoder_ledger_->be_busy(edge_);
  }
  if (searching_.is_high()) {
    search_ledger_.be_busy(edge_);
  }
  if (offers && sample_ready_.is_high() && (offer_->next_bit += beat_.size()) >= sample_bits_) {
    offer_.reset();
    ++entered_;
    entered_event_.notify();
  }
  if (takes) {
    finish_query();
  }
  pulse();
  ++edge_;

  if (prediction_valid_.is_high() && !std::exchange(is_delivering_, true)) {
    predicted_.notify();
  }
  quiet_cycles_ = is_delivering_ ? 0 : quiet_cycles_ + 1;
  if (quiet_cycles_ > patience_) {
    throw std::logic_error("the RTL gives no prediction");
  }
}

void Bridge::pulse() {
  clk_.set(true);
  model_.evaluate();
}

void Bridge::finish_record(const sc_core::sc_time& time) {
  finished_at_ = time;
  ++finished_;
  progress_.notify();
}

void Bridge::finish_query() {
  const sc_core::sc_time end = clock_.time_of(edge_ + 1);
  const faultsim::FlipCounts flips = banks_.finish_query();
  if (flips.raise_alarm() != model_.port("prediction_alarm").is_high()) {
    throw std::logic_error("the RTL's alarm differs from the library's");
  }
  flips_ += flips;
  if (flips.total() > flips.silent) {
    noticed.write({flips, end, task_.first_read + finished_});
  }
  if (encoder_ledger_) {
    encoder_ledger_->count();
  }
  search_ledger_.count(shape_.classes);
  taken_at_.reset();
  is_delivering_ = false;
  finish_record(end);
}

// The DMA may suspend its caller, so this cannot be the thread that clocks the RTL.
void Bridge::deliver_predictions() {
  tlm::tlm_generic_payload payload;
  while (true) {
    wait(predicted_);
    const auto prediction = static_cast<models::Prediction>(model_.port("prediction").value());
    models::prepare_write(payload, finished_,
                          {reinterpret_cast<const std::uint8_t*>(&prediction), sizeof prediction});
    sc_core::sc_time delay = models::delay_until(clock_.time_of(edge_ + 1));
    predictions_->b_transport(payload, delay);
    models::require_success(predictions_, payload);
    taken_at_ = clock_.edge_at(models::time_at(delay));
  }
}

}  // namespace hdsim::rtl
