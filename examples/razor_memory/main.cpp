// A platform of only an SRAM and Razor masking. It lowers the supply and reads small words back.

#include <algorithm>
#include <iostream>
#include <vector>

#include "models/common/payload.hpp"
#include "models/guard/razor_guard.hpp"
#include "models/memory/sram.hpp"

using namespace hdsim;

struct Platform : sc_core::sc_module {
  models::ModelShape shape{.word_bits = 8, .protection = {.scheme = faultsim::Protection::BitMask}};
  tlm_utils::simple_initiator_socket<Platform> bus{"bus"};
  models::RazorGuard razor{"razor", {.model = shape}};
  models::Sram sram{"sram", {.model = shape}};
  bool only_shrank = true;

  SC_CTOR(Platform) {
    bus.bind(razor.clients[0]);
    razor.memory.bind(sram.socket);
    SC_THREAD(run);
  }

  void run() {
    lower_and_read();
    wait();  // Halts. A thread that ends leaves the sanitizers with the bounds of a freed stack.
  }

  void lower_and_read() {
    faultsim::ErrorCurve curve;
    curve.points = {{0.4, 1e-2}, {0.6, 1e-6}};  // Made up; put your SRAM's here.
    std::vector<std::uint8_t> words(shape.classes * shape.class_bytes(), 5);
    tlm::tlm_generic_payload payload;
    sc_core::sc_time delay;
    models::prepare_write(payload, 0, words);
    bus->b_transport(payload, delay);

    for (const double volts : {0.6, 0.5, 0.4}) {
      sram.set_supply(volts, curve);
      models::prepare_read(payload, 0, words);
      bus->b_transport(payload, delay);
      only_shrank = only_shrank && std::ranges::max(words) == 5;
      std::cout << volts << " V: " << razor.take_flips().masked << " flips masked, "
                << std::ranges::count(words, 5) << " of " << words.size() << " words intact\n";
    }
  }
};

int sc_main(int /*argc*/, char** /*argv*/) {
  Platform platform("platform");
  sc_core::sc_start();
  return platform.only_shrank ? 0 : 1;
}
