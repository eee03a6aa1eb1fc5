#include <array>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "gates/liberty/kit.hpp"
#include "gates/memories.hpp"
#include "tests/gates/toy.hpp"

namespace hdsim::tests {
namespace {

using gates::variable;

void check_toy(const std::string& text) {
  const gates::Kit kit(gates::Liberty(text, "toy.lib"));
  CHECK(kit.supply_v == near(2));
  CHECK(kit.inverter->area_m2 == near(1e-12));
  CHECK(kit.inverter->leakage_w == near(10e-12));
  CHECK(kit.and_gate->leakage_w == near(30e-12));
  CHECK(kit.inverter->pins[0].capacitance_f == near(1e-15));
  // 1 fJ, 0.2 for each picosecond and 1 for each femtofarad, within the table and past it.
  const gates::Lookup& rise_j = kit.inverter->pins[1].energies.at(0).edge_j[1];
  CHECK(rise_j.at(25e-12, 4e-15) == near(10e-15));
  CHECK(rise_j.at(200e-12, 30e-15) == near(71e-15));
  CHECK(kit.flip_flop->control.rest == 0b100);
  CHECK(kit.latch->pins.back().function == ~kit.latch->state());
  CHECK(kit.full_adder == nullptr);
}

TEST_CASE("a library reads the same however it is written") {
  check_toy(toy_text());
  check_toy("\xEF\xBB\xBF" + toy_text({{"\n", "\r\n"}}));
  check_toy(toy_text({{";\n", " // No semicolon.\n"}, {" : ", ":"}, {" (", "("}}));
  check_toy(toy_text({{"1pW", "0.001 nW"}, {"(1, ff)", "(0.001, \"PF\")"}, {"1ps", "0.001ns"}}));
  check_toy(toy_text({{"\"1V\"", "\"1000mV\""},
                      {"nom_voltage : 2", "operating_conditions (c) { voltage : 2 ; }"}}));
  check_toy(toy_text({{"variable_1", "variable_x"},
                      {"variable_2", "variable_1"},
                      {"variable_x", "variable_2"},
                      {"index_1 (\"0, 100\")", "index_2 (\"0 100\")"},
                      {"index_2 (\"0, 10\")", "index_1 (\"0, 1e1\")"},
                      {"1, 11", "1, 21"},
                      {"21, 31", "11, 31"}}));
}

TEST_CASE("a library that cannot be used is refused with its line and cause") {
  const auto refuses = [](const std::string& text, const char* message) {
    CHECK_THROWS_WITH_AS(gates::Kit(gates::Liberty(text, "toy.lib")), doctest::Contains(message),
                         InputError);
  };
  refuses("", "toy.lib:1: a Liberty file starts with");
  refuses(toy_text().substr(0, toy_text().find("pin (A)")), "toy.lib:19: this cell has no '}'");
  refuses(toy_text() + "}", "toy.lib:78: text follows");
  refuses(toy_text({{"*/", ""}}), "toy.lib:1: this comment never ends");
  refuses(toy_text({{"area : 1", "area 1"}}), "toy.lib:20: expected ':' or '(' after 'area'");
  refuses(toy_text({{"area : 1", "area : big"}}), "toy.lib:20: area: 'big' is no number");
  refuses(toy_text({{"area : 1;", ""}}), "toy.lib:19: the cell INV has no area");
  refuses(toy_text({{"1ps", "1 furlong"}}), "toy.lib:4: time_unit: '1 furlong' is no such unit");
  refuses(toy_text({{"capacitive_load", "other"}}),
          "toy.lib:2: the library has no capacitive_load_unit");
  refuses(toy_text({{"nom_voltage", "other"}}), "has no nom_voltage");
  refuses(toy_text({{"21, 31", "21"}}),
          "toy.lib:27: this table has 3 values, and its indices call for 4");
  refuses(toy_text({{"0, 100", "100, 0"}}), "toy.lib:16: the points of index_1 do not rise");
  refuses(toy_text({{"rise_power (by_both", "rise_power (other"}}),
          "toy.lib:27: there is no power_lut");
  refuses(toy_text({{"\"A B\";\n      timing", "\"A &\";\n timing"}}),
          "toy.lib:44: 'A &' is no Boolean");
  refuses(toy_text({{"cell (BUF)", "cell (INV)"}}), "toy.lib:31: there is a cell INV already");
  refuses(toy_text({{"area : 5;", "area : 5; dont_use : true;"}}), "no usable flip-flop");
  refuses(toy_text({{"cell (INV)", "cell (\"INV; exec touch x\")"}}), "no usable inverter");
  refuses(toy_text({{"enable : \"G\"", "enable : \"!G\""}}), "no usable clock gate or latch");
  refuses(toy_text({{"internal_power", "other"}}), "no internal_power");
}

TEST_CASE("a Boolean expression binds as Liberty says") {
  const std::array<std::string, 3> names{"A", "B", "C1"};
  const auto read = [&](const char* text) { return gates::parse_function(text, names, {}); };
  CHECK(read("A+B C1") == (variable(0) | (variable(1) & variable(2))));
  CHECK(read("A*B^C1") == (variable(0) & (variable(1) ^ variable(2))));
  CHECK(read("!A B' | 0") == (~variable(0) & ~variable(1)));
  CHECK(read("(A|B)'!C1 & 1") == ~(variable(0) | variable(1) | variable(2)));
  CHECK(!read("A & other"));
  CHECK_THROWS_AS(std::ignore = read("(A"), InputError);
  CHECK_THROWS_AS(std::ignore = read(std::string(100'000, '(').c_str()), InputError);
}

TEST_CASE("the SRAM's laws are those that its macros follow") {
  std::string cells;
  for (const auto& [address_bits, bits] : {std::pair(6, 16), {10, 16}, {8, 64}, {12, 64}}) {
    const double size = std::exp2(address_bits) * bits;
    const double read_fj = 5000 * std::pow(size / 262144, 0.4) * std::pow(bits / 64.0, 0.7);
    cells += fmt::format(
        R"(cell (RAM{0}) {{ area : {2}; cell_leakage_power : {2};
             memory () {{ address_width : {0}; word_width : {1}; }}
             pin (CK) {{ clock : true;
               internal_power () {{ when : "!E"; rise_power (scalar) {{ values ("1"); }} }}
               internal_power () {{ when : "E W"; power (scalar) {{ values ("{3}"); }} }}
               internal_power () {{ when : "E !W"; rise_power (scalar) {{ values ("{3}"); }} }} }} }})",
        address_bits, bits, 3 * size, read_fj);
  }
  const gates::Liberty liberty(toy_text({{"cell (INV)", cells + "cell (INV)"}}), "toy.lib");
  energy::Asic asic;
  fit_sram(macros_of(liberty, 2), asic);
  CHECK(asic.sram_read.reference_pj == near(5, 1e-4));
  CHECK(asic.sram_write.reference_pj == near(10, 1e-4));
  CHECK(asic.sram_read.size_exponent == near(0.4, 1e-4));
  CHECK(asic.sram_write.width_exponent == near(0.7, 1e-4));
  CHECK(asic.sram_um2_per_bit == near(3));
  CHECK(asic.sram_leakage_w_per_mm2 == near(1e-6));

  gates::fit_sram({{4096, 64, 8e-12, 9e-12, 1e-6, 0}}, asic);  // One macro moves no exponent.
  CHECK(asic.sram_read.reference_pj == near(8));
  CHECK(asic.sram_read.size_exponent == near(0.4, 1e-4));
  CHECK_THROWS_WITH(std::ignore = macros_of(liberty, 1.2), doctest::Contains("is at 2 V"));
}

}  // namespace
}  // namespace hdsim::tests
