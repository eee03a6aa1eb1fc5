#include "models/accelerator/class_port.hpp"

#include <algorithm>

#include "models/common/payload.hpp"

namespace hdsim::models {

std::optional<ClassBurst> addressed_classes(tlm::tlm_generic_payload& payload, std::size_t classes,
                                            std::size_t class_bytes) {
  if (!require_plain(payload)) {
    return std::nullopt;
  }
  const std::size_t first = payload.get_address();
  const std::size_t count = payload.get_data_length() / class_bytes;
  const auto* sideband = payload.get_extension<ClassSideband>();
  if (first >= classes || count > classes - first) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  } else if (count == 0 || payload.get_data_length() != count * class_bytes ||
             (payload.is_write() && count > 1)) {
    payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
  } else if (payload.get_command() == tlm::TLM_IGNORE_COMMAND || sideband == nullptr ||
             sideband->classes.size() < count) {
    payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
  } else {
    return ClassBurst{first, count};
  }
  return std::nullopt;
}

ClassPort::ClassPort(tlm::tlm_initiator_socket<>& socket, std::size_t class_bytes)
    : socket_(socket), words_(class_bytes), sideband_(new ClassSideband) {
  payload_.set_extension(sideband_);
  sideband_->classes.resize(1);
}

sc_core::sc_time ClassPort::read(std::size_t index, const sc_core::sc_time& time) {
  return read(index, words_, time);
}

sc_core::sc_time ClassPort::read(std::size_t first, std::span<std::uint8_t> classes,
                                 const sc_core::sc_time& time) {
  sideband_->classes.resize(std::max(sideband_->classes.size(), classes.size() / words_.size()));
  prepare_read(payload_, first, classes);
  return transport(time);
}

sc_core::sc_time ClassPort::write(std::size_t index, const sc_core::sc_time& time) {
  prepare_write(payload_, index, words_);
  return transport(time);
}

sc_core::sc_time ClassPort::transport(const sc_core::sc_time& time) {
  sc_core::sc_time delay = delay_until(time);
  socket_->b_transport(payload_, delay);
  if (payload_.is_response_error()) {
    SC_REPORT_ERROR(socket_.name(), payload_.get_response_string().c_str());
  }
  return time_at(delay);
}

}  // namespace hdsim::models
