#include <nlohmann/json.hpp>

#include "generate_docs/generated.hpp"
#include "presets/presets.hpp"

namespace lockstep::docs {

std::string cmake_presets_json() {
  using Json = nlohmann::ordered_json;
  auto configure = Json::array({{{"name", "base"},
                                 {"hidden", true},
                                 {"generator", "Ninja"},
                                 {"binaryDir", "${sourceDir}/build/${presetName}"},
                                 {"cacheVariables", {{"LOCKSTEP_PRESET", "${presetName}"}}}}});
  auto build = Json::array();
  auto test =
      Json::array({{{"name", "base"}, {"hidden", true}, {"output", {{"outputOnFailure", true}}}}});
  auto const add = [&](std::string const& name, std::string const& summary) {
    configure.push_back({{"name", name}, {"inherits", "base"}, {"displayName", summary}});
    build.push_back({{"name", name}, {"configurePreset", name}});
    test.push_back({{"name", name}, {"inherits", "base"}, {"configurePreset", name}});
  };

  add("tools", "The grader, the judges and their tests; no Kokkos");
  for (auto const& preset : presets::all()) {
    add(preset.name, preset.summary);
    if (!preset.compiler.empty()) configure.back()["environment"]["CXX"] = preset.compiler;
  }
  Json const file{
      {"version", 3},
      {"cmakeMinimumRequired", {{"major", 3}, {"minor", 22}, {"patch", 0}}},
      {"vendor", {{"lockstep", "scripts/generate-docs writes this file from cmake/presets.toml."}}},
      {"configurePresets", configure},
      {"buildPresets", build},
      {"testPresets", test}};
  return file.dump(2) + "\n";
}

}  // namespace lockstep::docs
