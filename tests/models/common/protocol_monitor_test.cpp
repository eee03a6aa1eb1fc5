#include "models/common/protocol_monitor.hpp"

#include <doctest/doctest.h>

#include "tests/models/simulation.hpp"
#include "tests/models/traffic.hpp"

namespace hdsim::tests {
namespace {

/// An initiator and a target that do only what a test tells them to, with a monitor between.
class Puppets : public sc_core::sc_module {
 public:
  explicit Puppets(const sc_core::sc_module_name& name) : sc_module(name) {
    initiator_.bind(monitor_.input);
    monitor_.output.bind(target_);
    target_.register_b_transport(this, &Puppets::b_transport);
    target_.register_nb_transport_fw(this, &Puppets::nb_transport);
    initiator_.register_nb_transport_bw(this, &Puppets::nb_transport);
  }

  void forward(tlm::tlm_generic_payload& payload, tlm::tlm_phase phase, double delay_ns = 0) {
    sc_core::sc_time delay(delay_ns, sc_core::SC_NS);
    initiator_->nb_transport_fw(payload, phase, delay);
  }
  void backward(tlm::tlm_generic_payload& payload, tlm::tlm_phase phase, double delay_ns = 0) {
    sc_core::sc_time delay(delay_ns, sc_core::SC_NS);
    target_->nb_transport_bw(payload, phase, delay);
  }
  void respond(tlm::tlm_generic_payload& payload) {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    backward(payload, tlm::BEGIN_RESP);
  }
  void block(tlm::tlm_generic_payload& payload) {
    sc_core::sc_time delay;
    initiator_->b_transport(payload, delay);
  }

 private:
  void b_transport(tlm::tlm_generic_payload& /*payload*/, sc_core::sc_time& /*delay*/) {}
  tlm::tlm_sync_enum nb_transport(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_phase& /*phase*/,
                                  sc_core::sc_time& /*delay*/) {
    return tlm::TLM_ACCEPTED;
  }

  tlm_utils::simple_initiator_socket<Puppets> initiator_{"initiator"};
  tlm_utils::simple_target_socket<Puppets> target_{"target"};
  models::ProtocolMonitor monitor_{"monitor", "link",
                                   models::BurstRules{.beat_bytes = 4, .power_of_two = true}};
};

using Play = std::function<void(Puppets&, tlm::tlm_generic_payload&, tlm::tlm_generic_payload&)>;

/// Checks that the monitor's first report on `play` is `breach`, or that there is none.
void expect_breach(const std::string& breach, const Play& play) {
  CAPTURE(breach);
  in_simulation([&] {
    Puppets puppets("puppets");
    models::PayloadPool pool;
    const auto first = pool.allocate(tlm::TLM_READ_COMMAND, 0, 4);
    const auto second = pool.allocate(tlm::TLM_WRITE_COMMAND, 4, 4);
    const Script script("script", models::Clock(100), [&](Script& /*self*/) {
      play(puppets, *first, *second);
      sc_core::sc_stop();
    });
    static std::string reported;
    sc_core::sc_report_handler::set_handler(
        [](const sc_core::sc_report& report, const sc_core::sc_actions& /*actions*/) {
          if (reported.empty() && report.get_severity() != sc_core::SC_INFO) {
            reported = report.get_msg();
          }
        });
    sc_core::sc_start();
    CHECK(reported == (breach.empty() ? "" : "at link: " + breach));
  });
}

TEST_CASE("the protocol monitor passes two overlapping transactions") {
  expect_breach("", [](Puppets& link, auto& first, auto& second) {
    link.forward(first, tlm::BEGIN_REQ);
    link.backward(first, tlm::END_REQ);
    link.forward(second, tlm::BEGIN_REQ);
    link.respond(second);
    link.forward(second, tlm::END_RESP);
    link.respond(first);
    link.forward(first, tlm::END_RESP);
  });
}

TEST_CASE("the protocol monitor holds bursts to the link's rules") {
  const auto moving = [](std::uint64_t address, unsigned length) {
    return [=](Puppets& link, auto& first, auto& /*second*/) {
      first.set_address(address);
      first.set_data_length(length);
      link.forward(first, tlm::BEGIN_REQ);
    };
  };
  expect_breach("a burst crosses a boundary of 4 KiB", moving(4094, 4));
  expect_breach("a burst is not aligned", moving(6, 4));
  expect_breach("a burst's length is no power of two", moving(8, 3));
  expect_breach("a request comes with more than one reference",
                [](Puppets& link, auto& first, auto& /*second*/) {
                  first.acquire();
                  link.forward(first, tlm::BEGIN_REQ);
                  first.release();
                });
}

TEST_CASE("the protocol monitor catches breaches of the exclusion rules") {
  const std::string early_request = "BEGIN_REQ came before the previous request's END_REQ";
  expect_breach(early_request, [](Puppets& link, auto& first, auto& second) {
    link.forward(first, tlm::BEGIN_REQ);
    link.forward(second, tlm::BEGIN_REQ);
  });
  expect_breach(early_request, [](Puppets& link, auto& first, auto& second) {
    link.forward(first, tlm::BEGIN_REQ);
    link.backward(first, tlm::END_REQ, 10);
    link.forward(second, tlm::BEGIN_REQ, 9);
  });
  expect_breach("BEGIN_RESP came before the previous response's END_RESP",
                [](Puppets& link, auto& first, auto& second) {
                  link.forward(first, tlm::BEGIN_REQ);
                  link.respond(first);
                  link.forward(second, tlm::BEGIN_REQ);
                  link.respond(second);
                });
}

TEST_CASE("the protocol monitor catches wrong phases") {
  const auto after_request = [](const std::string& breach, const Play& play) {
    expect_breach(breach, [&](Puppets& link, auto& first, auto& second) {
      link.forward(first, tlm::BEGIN_REQ, 5);
      play(link, first, second);
    });
  };
  after_request("a phase came out of order",
                [](Puppets& link, auto& first, auto&) { link.forward(first, tlm::END_RESP, 5); });
  after_request("a phase came from the wrong side",
                [](Puppets& link, auto& first, auto&) { link.forward(first, tlm::END_REQ, 5); });
  after_request("time ran backwards within a transaction",
                [](Puppets& link, auto& first, auto&) { link.backward(first, tlm::END_REQ, 4); });
  after_request("a phase came for a transaction that is not in flight",
                [](Puppets& link, auto&, auto& second) { link.respond(second); });
  after_request("a payload was sent again while in flight",
                [](Puppets& link, auto& first, auto&) { link.block(first); });
  after_request("the simulation stopped with a transaction in flight",
                [](Puppets&, auto&, auto&) {});
}

TEST_CASE("the protocol monitor catches wrong attributes") {
  expect_breach("a response has no response status",
                [](Puppets& link, auto& first, auto&) { link.block(first); });
  expect_breach("a request has a streaming width of zero", [](Puppets& link, auto& first, auto&) {
    first.set_streaming_width(0);
    link.block(first);
  });
  expect_breach("a request's response status was not reset", [](Puppets& link, auto& first, auto&) {
    first.set_response_status(tlm::TLM_OK_RESPONSE);
    link.block(first);
  });
  expect_breach("the command, data pointer or length changed in flight",
                [](Puppets& link, auto& first, auto&) {
                  link.forward(first, tlm::BEGIN_REQ);
                  first.set_data_length(2);
                  link.respond(first);
                });
  expect_breach("a non-blocking transaction has no memory manager or no reference",
                [](Puppets& link, auto&, auto&) {
                  tlm::tlm_generic_payload unmanaged;
                  link.forward(unmanaged, tlm::BEGIN_REQ);
                });
}

}  // namespace
}  // namespace hdsim::tests
