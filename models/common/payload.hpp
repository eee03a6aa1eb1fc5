#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tlm>

namespace hdsim::models {

/// Sets every attribute of `payload` for a plain read into `data`, which it does not own.
void prepare_read(tlm::tlm_generic_payload& payload, std::uint64_t address,
                  std::span<std::uint8_t> data);
/// Sets every attribute of `payload` for a plain write of `data`, which it does not own.
void prepare_write(tlm::tlm_generic_payload& payload, std::uint64_t address,
                   std::span<const std::uint8_t> data);

[[nodiscard]] inline std::span<std::uint8_t> data_of(const tlm::tlm_generic_payload& payload) {
  return {payload.get_data_ptr(), payload.get_data_length()};
}

/// For a target that supports neither byte enables nor streaming. If `payload` uses one, this sets
/// the error response that the base protocol asks for and returns false.
[[nodiscard]] bool require_plain(tlm::tlm_generic_payload& payload);
/// The same for the end of a stream, which also refuses reads and passes over the ignore command.
[[nodiscard]] bool require_plain_write(tlm::tlm_generic_payload& payload);

/// For an initiator that cannot go on after an error response: raises a SystemC error on one.
void require_success(const sc_core::sc_object& socket, const tlm::tlm_generic_payload& payload);

/// A memory manager. Each payload comes with a data buffer, and both are reused.
class PayloadPool final : public tlm::tlm_mm_interface {
 public:
  struct Release {
    void operator()(tlm::tlm_generic_payload* payload) const { payload->release(); }
  };
  /// One reference to a payload. It must not outlive the pool.
  using Handle = std::unique_ptr<tlm::tlm_generic_payload, Release>;

  /// A payload that is ready to send, but for the data of a write.
  [[nodiscard]] Handle allocate(tlm::tlm_command command, std::uint64_t address, std::size_t bytes);

 private:
  struct Buffered : tlm::tlm_generic_payload {
    using tlm_generic_payload::tlm_generic_payload;
    std::vector<std::uint8_t> buffer;
  };

  void free(tlm::tlm_generic_payload* payload) override;

  std::vector<std::unique_ptr<Buffered>> owned_;
  std::vector<Buffered*> spare_;
};

}  // namespace hdsim::models
