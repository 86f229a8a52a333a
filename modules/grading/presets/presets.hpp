// The table of presets, cmake/presets.toml, which explains each field.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lockstep::presets {

// The presets that have a role of their own.
constexpr char const* host = "openmp";  // Real Kokkos that runs on every machine.
constexpr char const* model = "model";
constexpr char const* race_detector = "tsan";

enum class RunsOn { cpu, gpu, model };
enum class Used { available, listed, never };

struct Gpu {
  std::string vendor;
  std::string toolkit;
  std::string compiler;
  std::vector<std::string> toolkit_variables;
  std::vector<std::string> toolkit_folders;
  std::vector<std::string> device_files;
  std::string wsl_program;
  std::string visibility_variable;
  std::string architecture_variable;
  std::string architecture_example;
};

struct Preset {
  std::string name;
  std::string summary;
  std::string needs;
  RunsOn runs_on = RunsOn::cpu;
  Used used = Used::never;
  bool threads = false;
  bool instrumented = false;
  std::string compiler;
  std::optional<Gpu> gpu;

  bool is_gpu() const { return runs_on == RunsOn::gpu; }
  bool is_model() const { return runs_on == RunsOn::model; }
  bool follows_gpu_rules() const { return runs_on != RunsOn::cpu; }
  bool can_be_timed() const { return !instrumented; }
  bool has_sanitizer() const { return instrumented && !is_model(); }
  bool is_default() const { return used == Used::available; }
  bool is_plain_cpu() const { return runs_on == RunsOn::cpu && !instrumented; }
};

// In the order of preference for judging the Right marks.
std::vector<Preset> const& all();

// For an unknown name these throw an InputError that offers the nearest.
void require(std::string const& name);
Preset const& named(std::string const& name);

// The names of all presets, or of those that have a property such as &Preset::can_be_timed.
std::vector<std::string> names(bool (Preset::*property)() const = nullptr);

// The variables that choose which GPUs a process sees, such as CUDA_VISIBLE_DEVICES.
std::vector<std::string> gpu_visibility_variables();

}  // namespace lockstep::presets
