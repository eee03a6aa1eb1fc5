#define DOCTEST_CONFIG_IMPLEMENT
#include <iostream>
#include <string_view>

#include <doctest/doctest.h>

#include "tests/support/data_folder.hpp"

// The SystemC library refers to sc_main even in a program with a main of its own.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

int main(int argc, char** argv) {
  constexpr int skipped = 77;
  if (argc > 1 && std::string_view(argv[1]) == "--test-suite=data" &&
      !hdsim::tests::has_data_folder()) {
    std::cout << "Skipped: these tests need the papers' data sets in $HDSIM_DATA.\n";
    return skipped;
  }
  return doctest::Context(argc, argv).run();
}
