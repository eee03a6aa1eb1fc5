// Gives hdsim the ports of a Verilated hdsim_top by name, through an interface that no parameter
// changes.
#include <cstddef>
#include <cstring>

#include "Vhdsim_top.h"

namespace {

struct OneThread : VerilatedContext {
  OneThread() { threads(1); }
};

struct Instance {
  OneThread context;
  Vhdsim_top top{&context};
};

}  // namespace

extern "C" {

void* hdsim_create() { return new Instance; }
void hdsim_destroy(void* instance) { delete static_cast<Instance*>(instance); }
void hdsim_evaluate(void* instance) { static_cast<Instance*>(instance)->top.eval(); }

void* hdsim_port(void* instance, const char* name, std::size_t* bytes) {
  Vhdsim_top& top = static_cast<Instance*>(instance)->top;
#define PORT(port)                   \
  if (std::strcmp(name, #port) == 0) \
  return *bytes = sizeof top.port, &top.port
  PORT(clk);
  PORT(rst_n);
  PORT(sample_valid);
  PORT(sample_ready);
  PORT(sample_data);
  PORT(prediction_valid);
  PORT(prediction_ready);
  PORT(prediction);
  PORT(prediction_alarm);
  PORT(item_read);
  PORT(item_address);
  PORT(item_data);
  PORT(side_read);
  PORT(side_address);
  PORT(side_data);
  PORT(offset_read);
  PORT(offset_address);
  PORT(offset_data);
  PORT(class_read);
  PORT(class_address);
  PORT(class_data);
  PORT(class_flags);
  PORT(stored_norms);
  PORT(bias);
  PORT(encoding);
  PORT(searching);
  PORT(query_read);
  PORT(query_flips);
  return nullptr;
}
}
