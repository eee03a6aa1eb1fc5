#include "models/bus/dma_reader.hpp"

#include <algorithm>
#include <utility>

namespace hdsim::models {

DmaReader::DmaReader(const sc_core::sc_module_name& name, const Clock& clock,
                     const DmaConfig& config)
    : Module(name, clock),
      config_(config),
      addresses_(counter("address", actions::add(bus_address_bits))),
      buffered_bytes_(counter("buffer", actions::latch(8))) {
  sc_assert(config.burst_bytes > 0 && config.outstanding > 0);
  SC_THREAD(run);
}

void DmaReader::start(std::uint64_t count, std::function<Fetch(std::uint64_t index)> record,
                      const sc_core::sc_time& time) {
  jobs_.push_back({count, std::move(record), std::max(time, sc_core::sc_time_stamp())});
  started_.notify(sc_core::SC_ZERO_TIME);
}

void DmaReader::run() {
  while (true) {
    while (jobs_.empty()) {
      wait(started_);
    }
    const Job& job = jobs_.front();
    time_.idle_until(job.time);
    for (std::uint64_t index = 0; index < job.count; ++index) {
      request(job.record(index));
    }
    while (port_.in_flight() > 0) {
      receive_burst();
    }
    jobs_.pop_front();
  }
}

void DmaReader::request(const Fetch& fetch) {
  sc_assert(fetch.bytes > 0);
  undelivered_.push_back(fetch);
  for (std::uint64_t offset = 0; offset < fetch.bytes; offset += config_.burst_bytes) {
    if (port_.in_flight() == config_.outstanding) {
      receive_burst();
    }
    const std::uint64_t bytes = std::min(config_.burst_bytes, fetch.bytes - offset);
    port_.submit(pool_.allocate(tlm::TLM_READ_COMMAND, fetch.address + offset, bytes),
                 std::max(time_.now(), fetch.not_before));
    ++addresses_;
  }
}

void DmaReader::receive_burst() {
  const BurstPort::Burst burst = port_.retire();
  time_.spend_until(State::Starved, burst.time);
  time_.work(1);

  const std::span<std::uint8_t> data = data_of(*burst.payload);
  if (burst.payload->is_response_error()) {
    ++errors_;
    std::ranges::fill(data, std::uint8_t{0});
  }
  record_.insert(record_.end(), data.begin(), data.end());
  buffered_bytes_ += data.size();

  if (record_.size() == undelivered_.front().bytes) {
    prepare_write(delivery_, undelivered_.front().tag, record_);
    time_.transport(stream, delivery_, State::Blocked);
    errors_ += delivery_.is_response_error() ? 1 : 0;
    undelivered_.pop_front();
    record_.clear();
    time_.keep_quantum();
  }
}

}  // namespace hdsim::models
