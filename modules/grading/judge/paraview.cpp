#include "judge/paraview.hpp"

#include <fmt/core.h>

#include "judge/judge_state.hpp"
#include "judge/setting.hpp"
#include "judge/verdict.hpp"
#include "support/files.hpp"

namespace lockstep::judge {

void paraview_file(std::size_t rows, std::size_t columns, double spacing,
                   std::vector<Quantity> const& quantities) {
  auto const& folder = judge_state().options.pictures;
  if (folder.empty()) return;
  auto const file = folder / fmt::format("{}-{}-{}.vtk", judge_state().lab.name,
                                         current_case().verdict.name, preset());
  write_file(file, vtk_bytes(rows, columns, spacing, quantities));
  note("For ParaView: " + display_path(file));
}

}  // namespace lockstep::judge
