#include <doctest/doctest.h>

#include "formats/display.hpp"

namespace hdsim {

TEST_CASE("figures take the SI prefix that leaves three digits") {
  CHECK(with_si_prefix(1.2345e-8, "J") == "12.3 nJ");
  CHECK(with_si_prefix(9.9996e-7, "s") == "1 us");
  CHECK(with_si_prefix(64e6, "B") == "64 MB");
  CHECK(with_si_prefix(0, "J") == "0 J");
}

}  // namespace hdsim
