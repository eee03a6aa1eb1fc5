#include "rtl/sources.hpp"

#include <fmt/format.h>

#include "core/input_error.hpp"
#include "formats/checksum.hpp"
#include "os/files.hpp"
#include "os/machine.hpp"

namespace hdsim::rtl {
namespace {

constexpr const char* top_file = "rtl/hdsim_top.sv";

void set_default(std::string& top, std::string_view name, std::uint64_t value) {
  const std::size_t declaration = top.find(fmt::format("int {} ", name));
  const std::size_t first = top.find_first_of("0123456789", top.find('=', declaration));
  if (first == std::string::npos) {
    throw InputError({top_file}, fmt::format("it has no line 'parameter int {} = NUMBER'", name));
  }
  top.replace(first, top.find_first_not_of("0123456789", first) - first, std::to_string(value));
}

}  // namespace

Files design_sources(const Parameters& parameters) {
  Files sources;
  if (const std::filesystem::path own = path_from_environment("HDSIM_RTL"); !own.empty()) {
    if (!std::filesystem::exists(own / "hdsim_top.sv")) {
      throw InputError({own}, "HDSIM_RTL names this folder, which holds no hdsim_top.sv");
    }
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(own)) {
      if (file.extension() == ".sv") {
        sources["rtl/" + file.filename().string()] = read_text(file);
      }
    }
  } else {
    for (const auto& [name, text] : shipped_files()) {
      if (!name.starts_with("bench/")) {
        sources["rtl/" + name] = text;
      }
    }
  }
  for (const auto& [name, value] : parameters) {
    set_default(sources.at(top_file), name, value);
  }
  return sources;
}

std::string identity_of(const Files& files) {
  std::string all;
  for (const auto& [name, text] : files) {
    all += fmt::format("{} {}\n{}", name, text.size(), text);
  }
  return sha256(all);
}

void write_files(const std::filesystem::path& folder, const Files& files) {
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((folder / name).parent_path());
    write_file(folder / name, text);
  }
}

}  // namespace hdsim::rtl
