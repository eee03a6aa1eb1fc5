#include "cluster/slurm.hpp"

#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "cluster/sbatch_options.hpp"
#include "formats/checksum.hpp"
#include "formats/text/strings.hpp"
#include "os/files.hpp"
#include "os/tool.hpp"
#include "study/run/runner.hpp"

namespace hdsim::cluster {
namespace {

/// Joins words into a command line in which a POSIX shell takes each one literally.
std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "'" : " '";
    for (const char letter : word) {
      line += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    line += '\'';
  }
  return line;
}

/// Slurm expands `%` in the name of a log.
std::string log_option(const std::filesystem::path& folder, std::string_view pattern) {
  std::string option = "--output=";
  for (const char letter : folder.string()) {
    option.append(letter == '%' ? 2 : 1, letter);
  }
  return fmt::format("{}/{}", option, pattern);
}

/// What another of Slurm's programs says of the cluster.
std::string ask(std::vector<std::string> words, const SbatchOptions& options) {
  if (!options.clusters.empty()) {
    words.insert(words.begin() + 1,
                 "--clusters=" + options.clusters.substr(0, options.clusters.find(',')));
  }
  return run_tool({words}).output;
}

void require_room_in_array(std::size_t shards, const SbatchOptions& options) {
  std::istringstream config(ask({"scontrol", "show", "config"}, options));
  for (std::string word; config >> word;) {
    if (std::size_t most = 0; word == "MaxArraySize" && config >> word >> most && shards > most) {
      throw InputError({"--shards"},
                       fmt::format("this Slurm's MaxArraySize allows at most {}", most));
    }
  }
}

/// Nothing if the user asks for memory, or if Slurm does not know the nodes': it then counts 1 MB
/// for each, and refuses any job that asks for more.
std::vector<std::string> memory_option(double need_bytes, const SbatchOptions& options) {
  if (options.sets_memory || ask({"sinfo", "--noheader", "--format=%m"}, options) == "1\n") {
    return {};
  }
  constexpr double spare_bytes = 512e6;  // A run keeps data and models at hand while they fit.
  return {fmt::format("--mem={:.0f}M", (1.25 * need_bytes + spare_bytes) / (1 << 20))};
}

struct Job {
  std::string number;
  std::string cluster;  ///< Empty for the local one.
  bool succeeded = false;
};

/// Of the lists of options, a later one overrides an earlier.
Job sbatch(std::initializer_list<std::vector<std::string>> options, const std::string& cluster) {
  // That variable would make an array of the merge too.
  std::vector<std::string> words{"env", "-u", "SBATCH_ARRAY_INX", "sbatch", "--parsable"};
  for (const std::vector<std::string>& list : options) {
    words.insert(words.end(), list.begin(), list.end());
  }
  if (!cluster.empty()) {
    words.push_back("--clusters=" + cluster);
  }
  const ToolResult result = run_tool({words});
  // The last line is NUMBER or NUMBER;CLUSTER. Some sites print others above it.
  const std::string_view printed = trim(result.output);
  std::istringstream line(std::string(printed.substr(printed.rfind('\n') + 1)));
  Job job{.number = {}, .cluster = {}, .succeeded = result.exit_code == 0};
  std::getline(std::getline(line, job.number, ';'), job.cluster);
  if (job.number.empty() || job.number.find_first_not_of("0123456789") != std::string::npos) {
    throw std::runtime_error(result.exit_code == 127
                                 ? "there is no sbatch here; is Slurm installed?"
                                 : "sbatch did not take the job");
  }
  return job;
}

}  // namespace

void submit_study(const study::Study& study, const Submission& submission, Observer& observer) {
  const SbatchOptions options(submission.sbatch_options);
  const study::ResolvedStudy resolved = resolve_study(study, options.cpus, observer);
  require_room_in_array(submission.shards, options);
  const std::vector<std::string> memory = memory_option(resolved.memory_bytes, options);
  const std::filesystem::path folder = std::filesystem::absolute(submission.folder.path);
  const std::filesystem::path logs = folder / "slurm";
  // Named by its content, so that a later submission cannot change what queued jobs will read.
  const std::filesystem::path study_file = logs / (sha256(resolved.text).substr(0, 12) + ".yaml");
  {
    const FolderLock lock = submission.folder.claim(observer);
    write_file(study_file, resolved.text);
    create_directories(folder / "shards");
  }

  const std::string hdsim =
      fmt::format("export HDSIM_DATA={} && exec {}",
                  shell_line({std::filesystem::absolute(study.catalogue().data_folder)}),
                  shell_line({submission.program}));
  const std::string shard_folders = shell_line({folder / "shards"});
  const std::size_t last = submission.shards - 1;
  const bool has_indices = !options.array.empty() && !options.array.starts_with('%');
  const Job array = sbatch(
      {{"--job-name=hdsim", log_option(logs, "shard-%a.log")},
       memory,
       options.common,
       {fmt::format("--array={}{}", has_indices ? "" : fmt::format("0-{}", last), options.array),
        fmt::format("--wrap={} run {} -o {}/$SLURM_ARRAY_TASK_ID --shard $SLURM_ARRAY_TASK_ID/{} "
                    "--jobs $SLURM_CPUS_ON_NODE",
                    hdsim, shell_line({study_file}), shard_folders, submission.shards)}},
      options.clusters);
  observer.note(fmt::format("Submitted {} shards as job {}", submission.shards, array.number));

  // The merge runs however the shards end, so that it names those that failed. Their folders may
  // hold an earlier study, so it is told which to join.
  std::vector<std::string> needs{
      "--dependency=afterany:" + array.number,
      fmt::format(
          "--wrap=cd {} && {} merge $(seq 0 {}) -o {} --identity {} --jobs $SLURM_CPUS_ON_NODE",
          shard_folders, hdsim, last, shell_line({folder}), resolved.identity)};
  if (submission.wait) {
    needs.emplace_back("--wait");
  }
  const Job merge = sbatch(
      {{"--job-name=hdsim-merge", log_option(logs, "merge.log")}, memory, options.common, needs},
      array.cluster.empty() ? options.clusters : array.cluster);
  if (!merge.succeeded) {
    throw std::runtime_error(
        fmt::format("the merge, job {}, failed; see the logs in {}, then submit again to resume",
                    merge.number, logs.string()));
  }
  observer.note(fmt::format("Job {} {} them into {}", merge.number,
                            submission.wait ? "merged" : "will merge", folder.string()));
}

}  // namespace hdsim::cluster
