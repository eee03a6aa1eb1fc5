#include "models/memory/class_port.hpp"

#include <algorithm>

#include "models/common/payload.hpp"

namespace hdsim::models {

ClassSideband& ClassBurst::sideband(const tlm::tlm_generic_payload& payload,
                                    ClassSideband& spare) const {
  auto* own = payload.get_extension<ClassSideband>();
  ClassSideband& chosen = own != nullptr ? *own : spare;
  chosen.classes.resize(std::max(chosen.classes.size(), count));
  return chosen;
}

std::optional<ClassBurst> accept_burst(tlm::tlm_generic_payload& payload, std::size_t classes,
                                       std::size_t class_bytes) {
  if (!require_plain(payload)) {
    return std::nullopt;
  }
  const std::size_t address = payload.get_address();
  const std::size_t length = payload.get_data_length();
  const bool inside = address < classes * class_bytes && length <= classes * class_bytes - address;
  payload.set_response_status(inside ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
  if (!inside || length == 0 || payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
    return std::nullopt;
  }
  const std::size_t offset = address % class_bytes;
  return ClassBurst{address / class_bytes, ceil_div(offset + length, class_bytes), offset};
}

ClassPort::ClassPort(tlm::tlm_initiator_socket<>& socket, std::size_t class_bytes)
    : socket_(socket), words_(class_bytes), sideband_(new ClassSideband) {
  payload_.set_extension(sideband_);
}

sc_core::sc_time ClassPort::read(std::size_t first, std::span<std::uint8_t> classes,
                                 const sc_core::sc_time& time) {
  sideband_->classes.resize(std::max(sideband_->classes.size(), classes.size() / words_.size()));
  prepare_read(payload_, first * words_.size(), classes);
  return transport(time);
}

sc_core::sc_time ClassPort::write(std::size_t index, const sc_core::sc_time& time) {
  prepare_write(payload_, index * words_.size(), words_);
  return transport(time);
}

sc_core::sc_time ClassPort::transport(const sc_core::sc_time& time) {
  sc_core::sc_time delay = delay_until(time);
  socket_->b_transport(payload_, delay);
  require_success(socket_, payload_);
  return time_at(delay);
}

}  // namespace hdsim::models
