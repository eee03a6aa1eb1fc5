#include "rtl/verilated.hpp"

#include <cstring>
#include <optional>
#include <stdexcept>
#include <utility>

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/input_error.hpp"
#include "os/files.hpp"
#include "os/folder_lock.hpp"
#include "os/machine.hpp"
#include "os/temporary_folder.hpp"
#include "os/tool.hpp"
#include "rtl/sources.hpp"

namespace hdsim::rtl {
namespace {

/// Loops stay loops, and the run-time library is not optimised: compiling costs more than running.
std::vector<std::string> build_command(const Files& sources) {
  std::vector<std::string> words{"verilator",
                                 "--cc",
                                 "--exe",
                                 "--build",
                                 "-j",
                                 "2",
                                 "-Wno-fatal",
                                 "--unroll-stmts",
                                 "200",
                                 "--top-module",
                                 "hdsim_top",
                                 "-o",
                                 "model.so",
                                 "-CFLAGS",
                                 "-fPIC",
                                 "-LDFLAGS",
                                 "-shared",
                                 "-MAKEFLAGS",
                                 "OPT_FAST=-O2 OPT_GLOBAL=-O0"};
  for (const auto& [name, text] : sources) {
    words.push_back(name);
  }
  return words;
}

/// It is built in a temporary folder, since Verilator's makefiles allow no space in a path.
void build(const Files& sources, const std::filesystem::path& library) {
  const TemporaryFolder work;
  write_files(work.path(), sources);
  const std::filesystem::path log = work.path() / "build.log";
  if (run_tool({build_command(sources), work.path(), log}).exit_code != 0) {
    const std::filesystem::path kept = work.path().string() + ".log";
    std::filesystem::rename(log, kept);
    throw std::runtime_error(
        fmt::format("Verilator could not build the RTL; see {}", kept.string()));
  }
  write_file(library, read_text(work.path() / "obj_dir/model.so"));
}

}  // namespace

std::string verilator_version() {
  const ToolResult result = run_tool({{"verilator", "--version"}});
  if (result.exit_code != 0) {
    throw InputError({},
                     "engine: rtl needs the program verilator; install the package of that name, "
                     "or use engine: fast");
  }
  return result.output;
}

Library::Library(const Parameters& parameters) {
  Files sources = design_sources(parameters);
  sources["ports.cc"] = shipped_files().at("bench/ports.cc");
  const std::string key = identity_of({{verilator_version(), identity_of(sources)}});

  const TemporaryFolder uncached;
  const std::filesystem::path folder =
      cache_folder().value_or(uncached.path()) / "rtl" / key.substr(0, 32);
  const std::filesystem::path library = folder / "model.so";
  Observer silent;
  const FolderLock lock(folder, true, {}, silent);
  void* handle = dlopen(library.c_str(), RTLD_NOW);
  if (handle == nullptr) {
    build(sources, library);
    handle = dlopen(library.c_str(), RTLD_NOW);
  }
  if (handle == nullptr) {
    throw std::runtime_error(fmt::format("cannot load the RTL's build: {}", dlerror()));
  }
  handle_.reset(handle, dlclose);
}

void* Library::symbol(const char* name) const { return dlsym(handle_.get(), name); }

std::uint64_t Port::value() const {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes_.data(), std::min(bytes_.size(), sizeof value));
  return value;
}

Model::Model(Library library)
    : library_(std::move(library)),
      instance_(library_.function<void*()>("hdsim_create")(),
                library_.function<void(void*)>("hdsim_destroy")),
      evaluate_(library_.function<void(void*)>("hdsim_evaluate")) {}

Port Model::port(const char* name) const {
  std::size_t bytes = 0;
  void* const place = library_.function<void*(void*, const char*, std::size_t*)>("hdsim_port")(
      instance_.get(), name, &bytes);
  if (place == nullptr) {
    throw std::logic_error(fmt::format("the RTL has no port {}", name));
  }
  return Port({static_cast<std::uint8_t*>(place), bytes});
}

}  // namespace hdsim::rtl
