#include "study/output/claim.hpp"

#include "core/input_error.hpp"

namespace hdsim::study {

FolderLock claim_folder(const std::filesystem::path& folder, bool is_ours,
                        std::span<const std::string_view> files, Observer& observer) {
  for (const std::string_view name : files) {
    if (!is_ours && exists(folder / name)) {
      throw InputError({folder / name},
                       "the results would overwrite this file; choose another folder with -o");
    }
  }
  return {folder,
          [&] { observer.note("Waiting for another hdsim that is using " + folder.string()); }};
}

}  // namespace hdsim::study
