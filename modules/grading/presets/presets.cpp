#include "presets/presets.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "toml/table.hpp"

namespace lockstep::presets {
namespace {

// A judge has no course folder to read the table from, so the build compiles it in.
constexpr char const* table_text =
#include "presets.toml.inc"
    ;

template <class Enum>
Enum one_of(TomlTable const& entry, std::string const& key, std::vector<std::string> const& words) {
  auto const found = std::ranges::find(words, entry.text(key));
  if (found == words.end()) entry.reject(key, "must be one of " + join(words, ", "));
  return static_cast<Enum>(found - words.begin());
}

Gpu read_gpu(TomlTable const& entry) {
  return {.vendor = entry.text("vendor"),
          .toolkit = entry.text("toolkit"),
          .compiler = entry.text("compiler"),
          .toolkit_variables = entry.texts("toolkit_variables"),
          .toolkit_folders = entry.texts("toolkit_folders"),
          .device_files = entry.texts("device_files"),
          .wsl_program = entry.text("wsl_program", ""),
          .visibility_variable = entry.text("visibility_variable"),
          .architecture_variable = entry.text("architecture_variable"),
          .architecture_example = entry.text("architecture_example")};
}

Preset read_preset(std::string const& name, TomlTable const& entry) {
  entry.allow_only({"summary", "needs", "runs_on", "used", "threads", "instrumented", "compiler",
                    "kokkos_options", "gpu"});
  auto const runs_on = one_of<RunsOn>(entry, "runs_on", {"cpu", "gpu", "model"});
  return {
      .name = name,
      .summary = entry.text("summary"),
      .needs = entry.text("needs", ""),
      .runs_on = runs_on,
      .used = one_of<Used>(entry, "used", {"available", "listed", "never"}),
      .threads = entry.flag("threads"),
      .instrumented = entry.flag("instrumented"),
      .compiler = entry.text("compiler", ""),
      .gpu = runs_on == RunsOn::gpu ? std::optional(read_gpu(entry.table("gpu"))) : std::nullopt};
}

}  // namespace

std::vector<Preset> const& all() {
  static auto const presets = [] {
    auto const table = TomlTable::parse(table_text, "cmake/presets.toml");
    std::vector<Preset> read;
    for (auto const& name : table.keys()) {
      read.push_back(read_preset(name, table.table(name)));
    }
    return read;
  }();
  return presets;
}

void require(std::string const& name) { require_known("preset", name, names()); }

Preset const& named(std::string const& name) {
  auto const found = std::ranges::find(all(), name, &Preset::name);
  if (found == all().end()) require(name);
  return *found;
}

std::vector<std::string> names(bool (Preset::*property)() const) {
  std::vector<std::string> chosen;
  for (auto const& preset : all()) {
    if (property == nullptr || (preset.*property)()) chosen.push_back(preset.name);
  }
  return chosen;
}

std::vector<std::string> gpu_visibility_variables() {
  std::vector<std::string> variables;
  for (auto const& preset : all()) {
    if (preset.gpu) variables.push_back(preset.gpu->visibility_variable);
  }
  return variables;
}

}  // namespace lockstep::presets
