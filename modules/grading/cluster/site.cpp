#include "cluster/site.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "support/files.hpp"
#include "support/text.hpp"
#include "toml/table.hpp"

namespace lockstep::cluster {
namespace {

bool is_size(std::string const& text) {
  auto const digits = text.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string::npos &&
         contains({"m", "g", "t"}, lower_case(text.substr(digits)));
}

}  // namespace

Site read_site(fs::path const& file) {
  auto const table = TomlTable::read(file);
  table.allow_only({"partition", "account", "gpu_partition", "memory", "nodes", "cores_per_node",
                    "gpus_per_node", "exclusive", "minutes", "class_minutes", "class_tasks",
                    "login_cores", "sbatch"});
  auto const name = [&](char const* key) {
    auto text = table.text(key, "");
    if (!std::ranges::all_of(text, [](unsigned char c) { return std::isgraph(c) != 0; })) {
      table.reject(key, "must be one word of plain letters, with no spaces");
    }
    return text;
  };
  auto const count = [&](char const* key, int& value) {
    value = table.whole_number(key, value);
    if (value == 0) table.reject(key, "must be 1 or more");
  };
  Site site{file, name("partition"), name("account"), name("gpu_partition"), name("memory")};
  if (!site.memory.empty() && !is_size(site.memory)) {
    table.reject("memory", R"(must be a size with its unit, such as "8G" or "500M")");
  }
  count("nodes", site.nodes);
  count("cores_per_node", site.cores_per_node);
  count("minutes", site.minutes);
  count("class_minutes", site.class_minutes);
  count("class_tasks", site.class_tasks);
  count("login_cores", site.login_cores);
  site.gpus_per_node = table.whole_number("gpus_per_node", 0);
  site.exclusive = table.flag("exclusive");
  site.sbatch = table.texts("sbatch");
  if (!std::ranges::all_of(site.sbatch, [](auto const& word) { return word.starts_with("--"); })) {
    table.reject("sbatch", R"(must hold long options with their values, such as "--qos=debug")");
  }
  return site;
}

std::optional<Site> find_site(course::Course const& course) {
  if (char const* const named = std::getenv("LOCKSTEP_SITE")) {
    return *named == '\0' ? std::nullopt : std::optional(read_site(fs::absolute(named)));
  }
  if (fs::exists(course.root / "site.toml")) return read_site(course.root / "site.toml");
  if (!fs::exists(course.root / ".shared-install")) return {};
  auto const lines = split_lines(read_file(course.root / ".shared-install"));
  if (lines.empty()) return {};
  auto const shared = (fs::path(lines[0]) / "../../share/lockstep/site.toml").lexically_normal();
  return fs::exists(shared) ? std::optional(read_site(shared)) : std::nullopt;
}

}  // namespace lockstep::cluster
