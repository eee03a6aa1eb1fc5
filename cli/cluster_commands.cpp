#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "cluster/merge.hpp"
#include "cluster/slurm.hpp"
#include "report/report.hpp"
#include "study/results/loading.hpp"

namespace hdsim::cli {

ExitStatus submit(const Arguments& arguments) {
  Console console;
  cluster::submit_study(
      console.load_study(arguments),
      {std::filesystem::canonical("/proc/self/exe"), report::with_report(arguments.output),
       arguments.shards, arguments.wait, arguments.sbatch_options},
      console);
  if (arguments.wait) {
    const auto store = study::Store::open(arguments.output);
    print_summary(load_results(store, store.studies().back()), arguments.output);
  }
  return ExitStatus::Done;
}

ExitStatus merge(const Arguments& arguments) {
  Console console;
  const study::Results results =
      cluster::merge_shards({{arguments.names.begin(), arguments.names.end()},
                             arguments.identity,
                             report::with_report(arguments.output),
                             arguments.jobs},
                            console);
  console.clear();
  print_summary(results, arguments.output);
  return ExitStatus::Done;
}

}  // namespace hdsim::cli
