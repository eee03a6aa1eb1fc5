#include "models/common/sparse_memory.hpp"

#include <algorithm>

#include "models/common/payload.hpp"

namespace hdsim::models {

bool SparseMemory::access(tlm::tlm_generic_payload& payload) {
  const tlm::tlm_command command = payload.get_command();
  const std::uint64_t address = payload.get_address();
  const std::span<std::uint8_t> data = data_of(payload);
  const std::size_t width = std::min<std::size_t>(payload.get_streaming_width(), data.size());
  const std::span<const std::uint8_t> enables(payload.get_byte_enable_ptr(),
                                              payload.get_byte_enable_length());
  const auto respond = [&](tlm::tlm_response_status status) {
    payload.set_response_status(status);
    return false;
  };
  if (address >= size_bytes_ || width > size_bytes_ - address) {
    return respond(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
  if (command == tlm::TLM_IGNORE_COMMAND) {
    return respond(tlm::TLM_OK_RESPONSE);
  }
  if (width == 0) {
    return respond(tlm::TLM_BURST_ERROR_RESPONSE);
  }

  if (enables.data() == nullptr) {
    for (std::size_t done = 0; done < data.size(); done += width) {
      copy(command, address, data.subspan(done, std::min(width, data.size() - done)));
    }
  } else if (enables.empty()) {
    return respond(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  } else {
    for (std::size_t byte = 0; byte < data.size(); ++byte) {
      if (enables[byte % enables.size()] == TLM_BYTE_ENABLED) {
        copy(command, address + byte % width, data.subspan(byte, 1));
      }
    }
  }
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  return true;
}

unsigned SparseMemory::access_debug(tlm::tlm_generic_payload& payload) {
  const std::uint64_t address = payload.get_address();
  if (address >= size_bytes_ || payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
    return 0;
  }
  const auto bytes = std::min<std::uint64_t>(payload.get_data_length(), size_bytes_ - address);
  copy(payload.get_command(), address, data_of(payload).first(bytes));
  return static_cast<unsigned>(bytes);
}

void SparseMemory::copy(tlm::tlm_command command, std::uint64_t address,
                        std::span<std::uint8_t> data) {
  while (!data.empty()) {
    const std::uint64_t offset = address % page_bytes;
    const std::span<std::uint8_t> piece = data.first(std::min(data.size(), page_bytes - offset));
    if (command == tlm::TLM_WRITE_COMMAND) {
      std::unique_ptr<Page>& page = pages_[address / page_bytes];
      if (!page) {
        page = std::make_unique<Page>();
      }
      std::copy_n(piece.data(), piece.size(), page->data() + offset);
    } else if (const auto page = pages_.find(address / page_bytes); page != pages_.end()) {
      std::copy_n(page->second->data() + offset, piece.size(), piece.data());
    } else {
      std::ranges::fill(piece, std::uint8_t{0});
    }
    address += piece.size();
    data = data.subspan(piece.size());
  }
}

}  // namespace hdsim::models
