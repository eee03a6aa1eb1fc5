#include "models/bus/dma_reader.hpp"

#include <algorithm>
#include <utility>

namespace hdsim::models {

DmaReader::DmaReader(const sc_core::sc_module_name& name, const Clock& clock,
                     const DmaConfig& config, std::uint64_t bus_bits)
    : Module(name, clock, Role::Fetch),
      config_(config),
      bus_bits_(bus_bits),
      free_slots_(config.outstanding),
      addresses_(counter("address", actions::add(bus_address_bits))),
      buffered_bytes_(counter("buffer", actions::latch(8))) {
  sc_assert(config.burst_bytes > 0 && config.outstanding > 0);
  SC_THREAD(run);
  SC_METHOD(fill_slots);
  sensitive << started_;
}

void DmaReader::start(std::uint64_t count, Records records, const sc_core::sc_time& time) {
  if (count > 0) {
    jobs_.push_back({count, std::move(records), std::max(time, sc_core::sc_time_stamp())});
    started_.notify(sc_core::SC_ZERO_TIME);
  }
}

void DmaReader::fill_slots() {
  while (!free_slots_.empty() && (unrequested_bytes_ > 0 || !jobs_.empty())) {
    if (unrequested_bytes_ == 0) {
      Job& job = jobs_.front();
      const sc_core::sc_time time = std::max(job.time, free_slots_.front());
      undelivered_.push_back({job.records(job.next++, time), time});
      unrequested_bytes_ = undelivered_.back().fetch.bytes;
      sc_assert(unrequested_bytes_ > 0);
      if (job.next == job.count) {
        jobs_.pop_front();
      }
    }
    const auto& [fetch, begun_at] = undelivered_.back();
    const std::uint64_t address = fetch.address + fetch.bytes - unrequested_bytes_;
    const std::uint64_t bytes = next_burst_bytes(config_, bus_bits_, address, unrequested_bytes_);
    port_.submit(pool_.allocate(tlm::TLM_READ_COMMAND, address, bytes),
                 std::max(begun_at, free_slots_.front()));
    free_slots_.pop_front();
    unrequested_bytes_ -= bytes;
    ++addresses_;
  }
}

void DmaReader::run() {
  while (true) {
    receive_burst();
    free_slots_.push_back(time_.now());
    fill_slots();
    time_.keep_quantum();
  }
}

void DmaReader::receive_burst() {
  const BurstPort::Burst burst = port_.retire();
  const Record& oldest = undelivered_.front();
  time_.idle_until(oldest.begun_at);
  time_.spend_until(State::Starved, burst.time);
  time_.work(1);

  const std::span<std::uint8_t> data = data_of(*burst.payload);
  if (burst.payload->is_response_error()) {
    ++errors_;
    std::ranges::fill(data, std::uint8_t{0});
  }
  record_.insert(record_.end(), data.begin(), data.end());
  buffered_bytes_ += data.size();

  if (record_.size() == oldest.fetch.bytes) {
    prepare_write(delivery_, oldest.fetch.tag, record_);
    time_.transport(stream, delivery_, State::Blocked);
    errors_ += delivery_.is_response_error() ? 1 : 0;
    undelivered_.pop_front();
    record_.clear();
  }
}

}  // namespace hdsim::models
