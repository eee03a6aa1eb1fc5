#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "study/cluster/merge.hpp"
#include "study/cluster/slurm.hpp"

namespace hdsim::cli {

ExitStatus submit(const Arguments& arguments) {
  Console console;
  submit_study(console.load_study(arguments),
               {std::filesystem::canonical("/proc/self/exe"), arguments.output, arguments.shards,
                arguments.wait, arguments.sbatch_options},
               console);
  if (arguments.wait) {
    const auto store = study::Store::open(arguments.output);
    print_summary(load_results(store, store.studies().back()), arguments.output);
  }
  return ExitStatus::Done;
}

ExitStatus merge(const Arguments& arguments) {
  Console console;
  const study::Results results = study::merge_shards(
      {arguments.names.begin(), arguments.names.end()}, arguments.output, console);
  console.clear();
  print_summary(results, arguments.output);
  return ExitStatus::Done;
}

}  // namespace hdsim::cli
