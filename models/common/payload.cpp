#include "models/common/payload.hpp"

namespace hdsim::models {

namespace {

void prepare_payload(tlm::tlm_generic_payload& payload, tlm::tlm_command command,
                     std::uint64_t address, std::span<std::uint8_t> data) {
  const auto length = static_cast<unsigned>(data.size());
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(data.data());
  payload.set_data_length(length);
  payload.set_streaming_width(length);
  payload.set_byte_enable_ptr(nullptr);
  payload.set_byte_enable_length(0);
  payload.set_dmi_allowed(false);
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

}  // namespace

void prepare_read(tlm::tlm_generic_payload& payload, std::uint64_t address,
                  std::span<std::uint8_t> data) {
  prepare_payload(payload, tlm::TLM_READ_COMMAND, address, data);
}

void prepare_write(tlm::tlm_generic_payload& payload, std::uint64_t address,
                   std::span<const std::uint8_t> data) {
  // The payload has no const pointer, but the protocol forbids changing the data of a write.
  prepare_payload(payload, tlm::TLM_WRITE_COMMAND, address,
                  {const_cast<std::uint8_t*>(data.data()), data.size()});
}

bool require_plain(tlm::tlm_generic_payload& payload) {
  if (payload.get_byte_enable_ptr() != nullptr) {
    payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    return false;
  }
  if (payload.get_streaming_width() < payload.get_data_length()) {
    payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    return false;
  }
  return true;
}

bool require_plain_write(tlm::tlm_generic_payload& payload) {
  if (!payload.is_write()) {
    payload.set_response_status(payload.is_read() ? tlm::TLM_COMMAND_ERROR_RESPONSE
                                                  : tlm::TLM_OK_RESPONSE);
    return false;
  }
  return require_plain(payload);
}

void require_success(const sc_core::sc_object& socket, const tlm::tlm_generic_payload& payload) {
  if (payload.is_response_error()) {
    SC_REPORT_ERROR(socket.name(), payload.get_response_string().c_str());
  }
}

PayloadPool::Handle PayloadPool::allocate(tlm::tlm_command command, std::uint64_t address,
                                          std::size_t bytes) {
  if (spare_.empty()) {
    spare_.push_back(owned_.emplace_back(std::make_unique<Buffered>(this)).get());
  }
  Buffered* payload = spare_.back();
  spare_.pop_back();
  payload->buffer.resize(bytes);
  prepare_payload(*payload, command, address, payload->buffer);
  payload->acquire();
  return Handle(payload);
}

void PayloadPool::free(tlm::tlm_generic_payload* payload) {
  payload->reset();  // Frees the extensions that others have attached.
  spare_.push_back(static_cast<Buffered*>(payload));
}

}  // namespace hdsim::models
