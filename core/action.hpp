#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hdsim {

/// What hardware can do: the vocabulary in which modules count and technologies price.
enum class Operation {
  Add,
  Compare,
  Multiply,
  Square,
  Gate,
  Popcount,
  Select,
  Register,
  Wire,
  MemoryRead,
  MemoryWrite,
  DdrActivate,
  DdrPrecharge,
  DdrRead,
  DdrWrite,
  Mask,
  Negate,
  RegisterInput,
  LevelShift,
};

/// The rail that an action draws from.
enum class Supply {
  Logic,    ///< The datapath's. A buffer on it that is built as SRAM stays at nominal voltage.
  Memory,   ///< The associative memory's, which voltage scaling lowers.
  Nominal,  ///< Never lowered.
};

/// An operation at a size. The functions of `actions` make them.
struct Action {
  Operation operation = Operation::Gate;
  std::uint64_t bits = 0;    ///< The width of the operand or port.
  std::uint64_t extent = 0;  ///< A second size, which the function that makes the action names.
  Supply supply = Supply::Logic;
  bool razor = false;   ///< Whether Razor flip-flops shadow the memory's outputs.
  double activity = 1;  ///< How often its inputs change, over how often random bits do.
  /// The adders that its inputs have passed since a register. Each makes them glitch more.
  double depth = 0;

  [[nodiscard]] constexpr Action switching(double share) const {
    return {operation, bits, extent, supply, razor, activity * share, depth};
  }
  [[nodiscard]] constexpr Action after(double adders) const {
    return {operation, bits, extent, supply, razor, activity, depth + adders};
  }
  bool operator==(const Action&) const = default;
};

constexpr bool is_memory(const Action& action) {
  return action.operation == Operation::MemoryRead || action.operation == Operation::MemoryWrite;
}

namespace actions {

/// An addition or subtraction.
constexpr Action add(std::uint64_t bits) { return {Operation::Add, bits}; }
constexpr Action compare(std::uint64_t bits) { return {Operation::Compare, bits}; }
constexpr Action multiply(std::uint64_t bits, std::uint64_t other_bits) {
  return {Operation::Multiply, bits, other_bits};
}
constexpr Action square(std::uint64_t bits) { return {Operation::Square, bits}; }
/// An XOR a bit, or as much of any logic.
constexpr Action gate(std::uint64_t bits) { return {Operation::Gate, bits}; }
/// An AND or an OR a bit.
constexpr Action mask(std::uint64_t bits) { return {Operation::Mask, bits}; }
/// A number or its negative, as a sign says.
constexpr Action negate(std::uint64_t bits) { return {Operation::Negate, bits}; }
constexpr Action popcount(std::uint64_t bits) { return {Operation::Popcount, bits}; }
/// A multiplexer that picks one word of `inputs`.
constexpr Action select(std::uint64_t bits, std::uint64_t inputs) {
  return {Operation::Select, bits, inputs};
}
/// Clocking a word into flip-flops.
constexpr Action latch(std::uint64_t bits) { return {Operation::Register, bits}; }
/// A word at the inputs of flip-flops whose clock is stopped.
constexpr Action register_input(std::uint64_t bits) { return {Operation::RegisterInput, bits}; }
/// Moving a word from one module to another.
constexpr Action wire(std::uint64_t bits) { return {Operation::Wire, bits}; }

/// One access to the port of an SRAM or block-RAM bank that holds `bank_bits`.
constexpr Action memory_read(std::uint64_t port_bits, std::uint64_t bank_bits,
                             Supply supply = Supply::Nominal, bool razor = false) {
  return {Operation::MemoryRead, port_bits, bank_bits, supply, razor};
}
constexpr Action memory_write(std::uint64_t port_bits, std::uint64_t bank_bits,
                              Supply supply = Supply::Nominal, bool razor = false) {
  return {Operation::MemoryWrite, port_bits, bank_bits, supply, razor};
}

/// A DDR command that draws its current for `duration_ps`, on a module `bus_bits` wide.
constexpr Action ddr(Operation command, std::uint64_t bus_bits, std::uint64_t duration_ps) {
  return {command, bus_bits, duration_ps, Supply::Nominal};
}

}  // namespace actions

/// How often a module did something.
struct ActionCount {
  std::string name;
  Action action;
  std::uint64_t count = 0;

  bool operator==(const ActionCount&) const = default;
};

/// What a module is for, where an analysis must know.
enum class Role {
  Other,
  Memory,     ///< The associative memory.
  Fetch,      ///< Brings the samples in.
  Transport,  ///< Holds or carries the samples.
};

/// What a module has done since time zero. Time that is in none of the three totals was idle.
struct ModuleActivity {
  std::string module;
  std::vector<ActionCount> actions;
  std::uint64_t busy_ps = 0;
  std::uint64_t starved_ps = 0;  ///< Waiting for input.
  std::uint64_t blocked_ps = 0;  ///< Waiting for room for its output.
  Role role = Role::Other;

  bool operator==(const ModuleActivity&) const = default;
};

/// Hardware, described by what it does: `copies` units that can each perform `action` once a cycle.
/// A memory bank is listed once, by its read.
struct Part {
  Action action;
  std::uint64_t copies = 1;
  std::string module{};
  bool is_retained = false;  ///< It holds the model or a setting, so sleep cannot switch it off.
};

/// The logic from one register to the next, by the delays that it passes.
struct Path {
  double gates = 0;
  double selects = 0;
  double carries = 0;  ///< From one bit of an adder to the next.
  double sums = 0;     ///< From one adder to the next.

  constexpr Path operator+(const Path& more) const {
    return {gates + more.gates, selects + more.selects, carries + more.carries, sums + more.sums};
  }
};

/// What a block has done, by the voltage that its associative memory was at.
struct Usage {
  struct Period {
    double memory_v = 0;
    double time_s = 0;
    std::vector<ModuleActivity> modules{};  ///< Only their actions are kept.
  };

  std::vector<Part> parts;
  std::vector<Period> periods;  ///< One a voltage, in the order of their first use.
};

}  // namespace hdsim
