#include <csignal>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <limits>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "core/input_error.hpp"
#include "hdc/simd.hpp"
#include "os/machine.hpp"
#include "study/sign_off/gate_check.hpp"
#include "study/store/shard.hpp"

namespace hdsim::cli {
namespace {

using Command = ExitStatus (*)(const Arguments&);

template <typename Field>
CLI::Option* add_option(CLI::App& command, const char* name, const char* type, Field& field,
                        const char* help) {
  return command.add_option(name, field, help)->type_name(type);
}

/// The grammar of the command line.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "hdsim " HDSIM_VERSION);
    app_.footer(
        "Examples:\n"
        "  hdsim run study.yaml -o results/mine\n"
        "  hdsim run study.yaml --set memory.voltage=vmin --set 'sweep.model.bits=[1,2,8]'\n"
        "  hdsim data info mine.csv\n\n"
        "Exit status: 0 done, 1 a run or a check failed, 2 bad arguments or input.");
    app_.require_subcommand(0, 1);
    add_study_commands();
    add_gate_commands();
    add_regress();
    add_reproduce();
    add_cluster_commands();
    add_data_commands();
  }

  ExitStatus execute(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
    }
    if (chosen_ == nullptr) {
      fmt::print(stderr, "{}", app_.help());
      return ExitStatus::BadInput;
    }
    return chosen_(arguments_);
  }

 private:
  CLI::App& add(CLI::App& parent, const char* name, Command command, const char* purpose,
                const char* example) {
    return *parent.add_subcommand(name, purpose)
                ->footer(std::string("Example:\n  hdsim ") + example)
                ->callback([this, command] { chosen_ = command; });
  }

  void add_overrides(CLI::App& command) {
    add_option(command, "--set", "KEY=VALUE", arguments_.overrides,
               "Set a key of the study; may be repeated")
        ->allow_extra_args(false);
  }

  CLI::App& add_with_study(const char* name, Command command, const char* purpose,
                           const char* example) {
    CLI::App& added = add(app_, name, command, purpose, example);
    add_option(added, "study", "YAML", arguments_.file, "The study; - reads it from standard input")
        ->required();
    add_overrides(added);
    return added;
  }

  CLI::Option& add_output(CLI::App& command, const char* help, const char* type = "DIR") {
    return *add_option(command, "-o,--output", type, arguments_.output, help);
  }

  void add_jobs(CLI::App& command) {
    command.add_option("-j,--jobs", arguments_.jobs, "Worker processes (default: one a core)")
        ->check(CLI::Range(1, 1000));
  }

  void add_study_commands() {
    CLI::App& running = add_with_study("run", run, "Run a study, or resume it",
                                       "run study.yaml -o out --set model.bits=4");
    add_output(running, "The results folder (default: results/ and the study file's name)");
    add_jobs(running);
    add_option(running, "--shard", "I/N", arguments_.shard, "Run only part I of N, counted from 0");
    running.add_flag("--trace", arguments_.trace, "Trace the first point for GTKWave and Perfetto");
    running.add_flag("--progress", arguments_.progress,
                     "Write progress as lines, for another program");

    add_jobs(add_with_study("check", check,
                            "Validate a study; print it resolved, with its points and memory need",
                            "check study.yaml"));

    CLI::App& reporting = add(app_, "report", report,
                              "Rebuild a folder's tables and report from its store", "report out");
    add_option(reporting, "folder", "DIR", arguments_.file, "The results folder")->required();
    add_option(reporting, "--study", "N", arguments_.study_number,
               "The Nth study run into it (default: the latest)")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()));

    CLI::App& exporting =
        add_with_study("export", export_model, "Train a study's model and write it out",
                       "export out/best.yaml -o model.npz --rtl chip");
    add_output(exporting, "The model file", "NPZ");
    add_option(exporting, "--hex", "DIR", arguments_.hex_folder,
               "Write $readmemh images and expected answers");
    add_option(exporting, "--rtl", "DIR", arguments_.rtl_folder,
               "Write the RTL with its images, a bench and a Makefile");
    add_option(exporting, "--faults", "CSV", arguments_.fault_map,
               "Write the lasting faults of the trial first_trial as a map");

    add(app_, "schema", schema, "Print the JSON Schema of a study, for editors",
        "schema > study.schema.json")
        .add_flag("--markdown", arguments_.markdown, "Print tables of the keys instead");
  }

  void add_gate_commands() {
    CLI::App& checking = add_with_study(
        "gates", gates, "Synthesize a study's RTL, and set the gates beside the platform",
        "gates out/best.yaml --liberty cells.lib -o gates");
    add_option(checking, "--liberty", "FILE|xilinx7", arguments_.liberty_files,
               "A library of cells, or xilinx7 for an FPGA")
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
    add_output(checking, "The folder for gates.csv and netlist.v").required();
    checking
        .add_option("--queries", arguments_.queries,
                    "The queries to simulate (default: as many as take some seconds)")
        ->check(CLI::Range(std::uint64_t{1}, study::most_gate_queries));

    CLI::App& measuring =
        add(app_, "characterize", characterize, "Make a technology file of Liberty files",
            "characterize --liberty 1v2.lib 1v5.lib --sram macros/*.lib -o mine.yaml");
    add_option(measuring, "--liberty", "FILE", arguments_.liberty_files,
               "One library at one or more voltages, the nominal one first")
        ->required();
    add_option(measuring, "--sram", "FILE", arguments_.sram_files,
               "Memory macros (default: memories are built of flip-flops)");
    add_output(measuring, "The technology file", "YAML").required();
  }

  void add_regress() {
    CLI::App& command =
        add_with_study("regress", regress, "Compare a study's times and energies with a baseline",
                       "regress study.yaml --baseline timing.json --junit timing.xml");
    add_option(command, "--baseline", "FILE", arguments_.baseline, "The baseline")->required();
    CLI::Option* update = command.add_flag("--update", arguments_.update,
                                           "Record the baseline, and say what changes in it");
    add_option(command, "--tolerance", "[GLOB=]SHARE", arguments_.tolerances,
               "The drift to allow, such as 1% or '*energy_j=5%' (default: 0); may be repeated")
        ->allow_extra_args(false);
    add_option(command, "--only", "GLOB", arguments_.only,
               "Compare only such figures, as in 'infer.*'; may be repeated")
        ->allow_extra_args(false)
        ->excludes(update);
    add_option(command, "--junit", "FILE", arguments_.junit, "Write a JUnit report");
    add_jobs(command);
  }

  void add_reproduce() {
    CLI::App& command =
        add(app_, "reproduce", reproduce, "Simulate published results, and judge each claim",
            "reproduce rehd --quick --set platform.prices.bram_read_pj=30");
    add_option(command, "papers", "PAPER", arguments_.names, "rehd or voltage (default: both)");
    add_output(command, "The results folder (default: results/reproduce)");
    add_overrides(command);
    add_jobs(command);
    command.add_flag("--quick", arguments_.quick, "Judge every claim on fewer samples");
    command.add_flag("--calibrate", arguments_.calibrate, "Fit the calibrated constants anew");
    command.add_flag("--sensitivity", arguments_.sensitivity,
                     "Vary the clock, lanes and widths as well as the prices");
  }

  void add_cluster_commands() {
    CLI::App& submitting =
        add_with_study("submit", submit, "Run a study as a Slurm job array",
                       "submit study.yaml -o out --shards 16 --wait -- --partition=short -c 4");
    add_output(submitting, "The results folder, which the nodes must share").required();
    submitting.add_option("--shards", arguments_.shards, "The jobs in the array")
        ->required()
        ->check(CLI::Range(std::size_t{1}, study::max_shards));
    submitting.add_flag("--wait", arguments_.wait, "Wait for the results");
    submitting.add_option("sbatch-options", arguments_.sbatch_options,
                          "After --, options for sbatch");

    CLI::App& merging =
        add(app_, "merge", merge, "Join the shards of a study", "merge shards/* -o out");
    add_option(merging, "folders", "DIR", arguments_.names, "The shards' folders")->required();
    add_output(merging, "The results folder").required();
    add_jobs(merging);
    add_option(merging, "--identity", "HASH", arguments_.identity,
               "Join this study and no other, as submit asks (default: the latest)");
  }

  void add_data_commands() {
    CLI::App& data =
        *app_.add_subcommand("data", "List, fetch and inspect data sets")->require_subcommand(1);
    add(data, "list", data_list, "Show the named data sets, and which are present", "data list");

    CLI::App& fetching =
        add(data, "fetch", data_fetch, "Download named data sets", "data fetch isolet har");
    add_option(fetching, "names", "NAME", arguments_.names, "The data sets")->required();
    add_option(fetching, "--mirror", "URL", arguments_.mirror,
               "Download from URL/FOLDER/FILE instead")
        ->envname("HDSIM_DATA_MIRROR");

    datasets::DataFiles& files = arguments_.data;
    CLI::App& info = add(data, "info", data_info, "Show how a data file is understood",
                         "data info mine.csv --label species --ignore id");
    const auto add_file = [&](const char* name, std::filesystem::path& path, const char* help) {
      return info
          .add_option_function<std::string>(
              name, [&path](const std::string& text) { path = text; }, help)
          ->type_name("FILE");
    };
    add_file("file", files.train, "The samples")->required();
    add_file("--labels", files.train_labels, "Their labels, if those are in another file");
    CLI::Option* test = add_file("--test", files.test, "Test samples, to be matched with them");
    add_file("--test-labels", files.test_labels, "The labels of the test samples")->needs(test);
    add_option(info, "--label", "COLUMN", files.label, "The column of labels (default: the last)");
    add_option(info, "--ignore", "COLUMN", files.ignore, "A column to leave out; may be repeated")
        ->allow_extra_args(false);
    add_option(info, "--keep", "COLUMN", files.keep,
               "A feature that looks like a counter; may be repeated")
        ->allow_extra_args(false);
  }

  CLI::App app_{
      "Simulates a hyperdimensional-computing accelerator, from supply voltage and word width to\n"
      "accuracy, latency and energy.",
      "hdsim"};
  Arguments arguments_;
  Command chosen_ = nullptr;
};

ExitStatus fail(ExitStatus status, const char* cause) {
  std::fprintf(stderr, "hdsim: %s\n", cause);  // It must not throw, whatever became of stderr.
  return status;
}

ExitStatus execute(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails, and says so.
  try {
    hdc::limit_simd(path_from_environment("HDSIM_SIMD").string());
    const ExitStatus status = CommandLine().execute(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      return fail(ExitStatus::Failed, "cannot write to standard output");
    }
    return status;
  } catch (const InputError& error) {
    return fail(ExitStatus::BadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::Failed, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitStatus::Failed, error.what());
  }
}

}  // namespace
}  // namespace hdsim::cli

int main(int argc, char** argv) { return static_cast<int>(hdsim::cli::execute(argc, argv)); }
