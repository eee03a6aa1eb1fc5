#include "formats/table.hpp"

#include <sstream>

#include <doctest/doctest.h>

namespace hdsim {

TEST_CASE("CSV keeps numbers exact and users' text as text") {
  std::ostringstream stream;
  write_csv(stream, {{"=name", "b"},
                     {{-0.1, std::uint64_t{9007199254740993}},
                      {"=1+1", "-5"},
                      {"-2+3", "@x"},
                      {"a,\"b\"", "c;=1"},
                      {Cell(), 1e-13}}});
  CHECK(stream.str() ==
        "'=name,b\n"
        "-0.1,9007199254740993\n"
        "'=1+1,-5\n"
        "'-2+3,'@x\n"
        "\"a,\"\"b\"\"\",\"c;=1\"\n"
        ",1e-13\n");
}

}  // namespace hdsim
