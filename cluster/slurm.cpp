#include "cluster/slurm.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "formats/checksum.hpp"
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

/// The user's options can replace the `defaults`, but not what the job `needs`.
ToolResult sbatch(const Submission& submission, const std::vector<std::string>& defaults,
                  const std::vector<std::string>& needs) {
  std::vector<std::string> words{"sbatch", "--parsable"};
  for (const auto* options : {&defaults, &submission.sbatch_options, &needs}) {
    words.insert(words.end(), options->begin(), options->end());
  }
  ToolResult result = run_tool({words});
  result.output = result.output.substr(0, result.output.find_first_of(";\n"));  // The job's number.
  if (result.output.empty()) {
    throw std::runtime_error("sbatch did not take the job; is Slurm installed and running?");
  }
  return result;
}

}  // namespace

void submit_study(const study::Study& study, const Submission& submission, Observer& observer) {
  const std::string resolved = resolve_study(study, observer);
  const std::filesystem::path folder = std::filesystem::absolute(submission.folder.path);
  const std::filesystem::path logs = folder / "slurm";
  // Named by its content, so that a later submission cannot change what queued jobs will read.
  const std::filesystem::path study_file = logs / (sha256(resolved).substr(0, 12) + ".yaml");
  {
    const FolderLock lock = submission.folder.claim(observer);
    write_file(study_file, resolved);
  }

  const std::string hdsim = shell_line(
      {"env", "HDSIM_DATA=" + std::filesystem::absolute(study.catalogue().data_folder).string(),
       submission.program});
  const std::string shard_folders = shell_line({folder / "shards"});
  const std::size_t last = submission.shards - 1;
  const std::string array =
      sbatch(
          submission, {"--job-name=hdsim", log_option(logs, "shard-%a.log")},
          {fmt::format("--array=0-{}", last),
           fmt::format(
               "--wrap=exec {} run {} -o {}/$SLURM_ARRAY_TASK_ID --shard $SLURM_ARRAY_TASK_ID/{} "
               "--jobs $SLURM_CPUS_ON_NODE",
               hdsim, shell_line({study_file}), shard_folders, submission.shards)})
          .output;
  observer.note(fmt::format("Submitted {} shards as job {}", submission.shards, array));

  // The merge runs however the shards end, so that it names those that failed.
  std::vector<std::string> needs{"--dependency=afterany:" + array,
                                 fmt::format("--wrap=cd {} && exec {} merge $(seq 0 {}) -o {}",
                                             shard_folders, hdsim, last, shell_line({folder}))};
  if (submission.wait) {
    needs.emplace_back("--wait");
  }
  const ToolResult merge =
      sbatch(submission, {"--job-name=hdsim-merge", log_option(logs, "merge.log")}, needs);
  if (merge.exit_code != 0) {
    throw std::runtime_error(
        fmt::format("the merge, job {}, failed; see the logs in {}, then submit again to resume",
                    merge.output, logs.string()));
  }
  observer.note(fmt::format("Job {} {} them into {}", merge.output,
                            submission.wait ? "merged" : "will merge", folder.string()));
}

}  // namespace hdsim::cluster
