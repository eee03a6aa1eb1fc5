#include "study/run/record_key.hpp"

#include <fmt/format.h>

#include "datasets/checksum.hpp"
#include "faultsim/fault_config.hpp"

namespace hdsim::study {
namespace {

/// Raised by any change to the code after which the same settings give other results, so that no
/// stored one is taken for current.
constexpr int simulator_revision = 2;

}  // namespace

std::string record_key(const Point& point, Stage stage, std::string_view data_sha256,
                       std::string_view more) {
  return datasets::sha256(fmt::format("{} {} {} {}\n{}{}", simulator_revision,
                                      faultsim::stream_version, static_cast<int>(stage),
                                      data_sha256, fingerprint(point, stage), more));
}

}  // namespace hdsim::study
