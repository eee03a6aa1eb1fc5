#pragma once

#include <optional>
#include <vector>

#include "core/action.hpp"
#include "energy/technology.hpp"

// How a chip builds the bank that a memory access names.
namespace hdsim::energy {

/// A buffer is of latches or of SRAM, whichever is smaller. Any other bank has the chosen cells.
[[nodiscard]] Cells cells_of(const Asic& asic, const Action& access);

/// With its periphery and without Razor.
[[nodiscard]] double bank_um2(const Asic& asic, const Action& access, Cells cells);

/// The bits of an SRAM bank, with those of the rows that only make up its least size.
[[nodiscard]] double sram_bits(const Asic& asic, const Action& access);

/// At the nominal voltage and without Razor. Standard cells are taken to be read row after row.
[[nodiscard]] double access_pj(const Technology& technology, const Action& access, Cells cells);

/// Whether `action` is an access to the SRAM of a chip.
[[nodiscard]] bool is_in_sram(const Technology& technology, const Action& action);

/// The voltage that `action` is done at.
[[nodiscard]] double supply_v(const Technology& technology, const Voltages& voltages,
                              const Action& action);

/// The bits of a memory access that pass from a lower supply to a higher one, if there are any.
[[nodiscard]] std::optional<Action> level_shift(const Technology& technology,
                                                const Voltages& voltages, const Action& access);

inline constexpr const char* level_shifters_module = "level_shifters";

/// These parts, and the level shifters between their banks and the logic.
[[nodiscard]] std::vector<Part> with_level_shifters(const Technology& technology,
                                                    const Voltages& voltages,
                                                    std::vector<Part> parts);

}  // namespace hdsim::energy
