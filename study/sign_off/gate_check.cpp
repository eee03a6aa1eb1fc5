#include "study/sign_off/gate_check.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "gates/measure.hpp"
#include "gates/xilinx.hpp"
#include "os/files.hpp"
#include "study/presets/load_preset.hpp"
#include "study/run/one_design.hpp"
#include "study/sign_off/platform_blocks.hpp"

namespace hdsim::study {
namespace {

constexpr std::string_view netlist_mark = "// A netlist of hdsim_top, by hdsim gates.\n";
constexpr std::uint64_t max_cells = 400'000;

gates::Circuit circuit_of(const models::Blocks& blocks) {
  gates::Circuit circuit{"hdsim_top", {"g_encoder", "u_guard", "u_search"}, {"query_flips"}};
  circuit.blocks.erase(circuit.blocks.begin(), circuit.blocks.begin() + (blocks.encoder ? 0 : 1));
  return circuit;
}

/// A path is the longest of the blocks', and all else their sum.
void add_total(Table& table) {
  Row total = table.rows.front();
  total.front() = "total";
  for (std::size_t row = 1; row < table.rows.size(); ++row) {
    for (std::size_t column = 1; column < total.size(); ++column) {
      const Cell& cell = table.rows[row][column];
      if (auto* count = std::get_if<std::uint64_t>(&total[column])) {
        *count += std::get<std::uint64_t>(cell);
      } else if (auto* measure = std::get_if<double>(&total[column])) {
        *measure = table.columns[column].ends_with("path_s")
                       ? std::max(*measure, std::get<double>(cell))
                       : *measure + std::get<double>(cell);
      }
    }
  }
  table.rows.push_back(total);
}

GateCheck on_fpga(const gates::Workshop& workshop, const platforms::Design& design) {
  const models::Blocks blocks(design.platform.accelerator, design.classifier);
  energy::Technology technology = design.platform.technology;
  if (technology.fabric != energy::Fabric::Fpga) {
    workshop.observer().note(
        "The study is of a chip, so the platform's figures are those of kc705");
    technology = load_preset("kc705").technology;
  }
  const std::vector<energy::Resources> used = synthesize_for_xilinx(workshop, circuit_of(blocks));
  Table table{{"block", "luts", "flip_flops", "bram36", "dsps", "model_luts", "model_flip_flops",
               "model_bram36", "model_dsps"},
              {}};
  for (const models::DatapathBlock& block : datapath_of(blocks)) {
    const energy::Resources& found = used.at(table.rows.size());
    const energy::Resources planned = energy::estimate_resources(technology, block.parts);
    table.rows.push_back({block.module, found.luts, found.flip_flops, found.bram36, found.dsps,
                          planned.luts, planned.flip_flops, planned.bram36, planned.dsps});
  }
  return {table};
}

GateCheck on_cells(const gates::Workshop& workshop, const gates::Kit& kit,
                   const platforms::Design& design, const PreparedModel& model,
                   std::uint64_t queries) {
  Observer& observer = workshop.observer();
  if (const double logic_v = voltages(design, platforms::Phase::Infer).logic_v;
      std::abs(logic_v - kit.supply_v) > kit.supply_v / 100) {
    observer.note(
        fmt::format("warning: the library is at {:.4g} V and the study's logic at {:.4g} V, so "
                    "their figures differ; "
                    "hdsim characterize makes a platform.technology of a library",
                    kit.supply_v, logic_v));
  }
  const models::Blocks blocks(design.platform.accelerator, design.classifier);
  const gates::Circuit circuit = circuit_of(blocks);
  const gates::Netlist netlist = synthesize(workshop, circuit, kit);

  constexpr std::uint64_t usual_cell_cycles = 6'000'000;
  const std::uint64_t cycles = blocks.guard.period_cycles;
  if (queries == 0) {
    queries = std::max<std::uint64_t>(usual_cell_cycles / (netlist.instances.size() * cycles), 2);
  }
  queries = std::min({queries, most_gate_queries, model.queries->rows()});
  observer.note(
      fmt::format("Simulating {} cells on {} of the queries", netlist.instances.size(), queries));
  const gates::Measurement measured =
      measure(workshop, netlist, kit, circuit.blocks.size(),
              {{fmt::format("TRIED={}", queries), "STALLS=0"}, (queries + 1) * cycles});

  Table table{{"block", "cells", "area_m2", "critical_path_s", "energy_j", "leakage_w",
               "model_area_m2", "model_critical_path_s", "model_energy_j", "clock_energy_j"},
              {}};
  const auto count = static_cast<double>(queries);
  for (const PlatformBlock& planned : platform_blocks(design, model)) {
    const gates::BlockCost& found = measured.blocks.at(table.rows.size());
    table.rows.push_back({planned.module, found.cells, found.area_m2, found.critical_path_s,
                          found.energy.total_j() / count, found.leakage_w, to_cell(planned.area_m2),
                          to_cell(planned.critical_path_s), planned.energy_j,
                          found.energy.clock_j / count});
  }
  return {table, queries};
}

}  // namespace

GateCheck check_against_gates(const Study& study, const GateRequest& request, Observer& observer) {
  require_replaceable(request.folder / "gates.csv", "block,", "table of gates");
  require_replaceable(request.folder / "netlist.v", netlist_mark, "netlist of hdsim's");
  std::optional<gates::Kit> kit;
  if (request.liberty) {
    kit.emplace(gates::Liberty::read(*request.liberty));
  }
  Inputs inputs(study.catalogue(), observer);
  require_one_design(study, inputs);
  gates::require_tools(kit ? std::vector<std::string>{"yosys", "sta", "iverilog"}
                           : std::vector<std::string>{"yosys"});
  std::filesystem::create_directories(request.folder);

  const PreparedModel model = prepare_one_model(study, inputs);
  const platforms::Design design = model.design(study.point(0));
  const std::uint64_t cells = estimated_cells({design.platform.accelerator, design.classifier});
  if (cells > max_cells) {
    throw InputError(
        {study.file()},
        fmt::format("the design has about {} cells, and the limit is {}; check a slice "
                    "of it, with fewer lanes or dimensions",
                    cells, max_cells));
  }
  const gates::Workshop workshop(request.folder / "", observer);
  write_rtl(workshop.folder(), study.point(0), model);
  observer.note(fmt::format("Synthesizing about {} thousand cells", ceil_div(cells, 1000)));
  GateCheck check =
      kit ? on_cells(workshop, *kit, design, model, request.queries) : on_fpga(workshop, design);
  add_total(check.table);
  write_file(request.folder / "netlist.v", std::string(netlist_mark) + workshop.read("netlist.v"));
  write_csv(request.folder / "gates.csv", check.table);
  return check;
}

}  // namespace hdsim::study
