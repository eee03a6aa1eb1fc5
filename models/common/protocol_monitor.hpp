#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include <systemc>
#include <tlm>

namespace hdsim::models {

/// What a link may ask beyond the base protocol, as a bridge to AXI does. No burst crosses 4 KiB,
/// and each comes with a single reference.
struct BurstRules {
  /// A burst starts at a multiple of this or, if that is less, of its length rounded up to a power
  /// of two.
  std::uint64_t beat_bytes = 1;
  bool power_of_two = false;  ///< Its length is one, and it starts at a multiple of it.
};

/// Passes every call through unchanged, and reports an error of the type `report_type` for each
/// breach of the TLM-2.0 base protocol (IEEE 1666-2011, clauses 14 and 15), and of any
/// `BurstRules`.
class ProtocolMonitor : public sc_core::sc_module,
                        private tlm::tlm_fw_transport_if<>,
                        private tlm::tlm_bw_transport_if<> {
 public:
  static constexpr const char* report_type = "hdsim/protocol";

  tlm::tlm_target_socket<> input{"input"};
  tlm::tlm_initiator_socket<> output{"output"};

  /// `link` names the connection in the reports.
  ProtocolMonitor(const sc_core::sc_module_name& name, std::string link,
                  std::optional<BurstRules> rules = {});

 private:
  using Payload = tlm::tlm_generic_payload;

  /// A transaction in flight, with the attributes that only its initiator may set.
  struct Open {
    tlm::tlm_command command;
    const unsigned char* data;
    unsigned length;
    tlm::tlm_phase phase;
    sc_core::sc_time time;
  };
  /// The state of the request or the response exclusion rule.
  struct Exclusion {
    const Payload* holder = nullptr;
    sc_core::sc_time released_at;
  };

  void b_transport(Payload& payload, sc_core::sc_time& delay) override;
  tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  unsigned transport_dbg(Payload& payload) override;
  bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override;
  void invalidate_direct_mem_ptr(sc_dt::uint64 start, sc_dt::uint64 end) override;
  void end_of_simulation() override;

  void open(const Payload& payload, const sc_core::sc_time& time);
  void check_managed(const Payload& payload) const;
  void check_burst(const Payload& payload, const BurstRules& rules) const;
  void check_response(const Payload& payload, const Open& request) const;
  /// Follows a phase that the initiator or else the target has sent.
  void advance(const Payload& payload, const tlm::tlm_phase& phase, bool from_initiator,
               const sc_core::sc_time& time);
  /// Follows the phases that `TLM_COMPLETED` implies.
  void complete(const Payload& payload, const sc_core::sc_time& time);
  void take(Exclusion& rule, const Payload& payload, const sc_core::sc_time& time,
            std::string_view breach) const;
  void expect(bool holds, std::string_view breach) const;

  std::string link_;
  std::optional<BurstRules> rules_;
  std::unordered_map<const Payload*, Open> open_;
  Exclusion request_;
  Exclusion response_;
};

}  // namespace hdsim::models
