#include "strict_mpi/variables.hpp"

#include <vector>

#include "strict_mpi/datatype.hpp"
#include "strict_mpi/monitor.hpp"

namespace lockstep::strict_mpi {
namespace {

thread_local std::vector<Variable> variables;

// A pointer to one member may stand for a whole struct, and anything may travel as bytes. So only
// a datatype of one type of number, which starts at the pointer, says what the pointer must be.
void check_type(Variable const& variable, MPI_Datatype type) {
  MPI_Aint start = 0;
  MPI_Aint unused = 0;
  PMPI_Type_get_true_extent(type, &start, &unused);
  auto const named = signature_of(type).only_type();
  if (start != 0 || !named || named->bytes <= 1 || variable.type.bytes <= 1) return;
  if (*named == variable.type) return;
  (
      finding_on_rank("mpi_buffer")
      << CheckedCall::site() << " was given a buffer of " << variable.type.name()
      << " with a datatype of " << named->name()
      << ". MPI does not convert values. Name the datatype of the variable, such as MPI_INT for "
         "int and MPI_DOUBLE for double.")
      .report_and_stop();
}

// A derived datatype may reach from one variable to another.
void check_size(Variable const& variable, MPI_Aint offset, int count, MPI_Datatype type) {
  if (!is_predefined(type) || offset < 0) return;
  auto const needed = offset + bytes_of(count, type);
  if (needed <= variable.bytes) return;
  (finding_on_rank("mpi_buffer") << CheckedCall::site() << " would use " << std::to_string(needed)
                                 << " bytes of a variable that has only "
                                 << std::to_string(variable.bytes)
                                 << ". A count is in elements, not bytes.")
      .report_and_stop();
}

}  // namespace

void declare_variable(Variable const& variable) { variables.push_back(variable); }

void forget_variables() { variables.clear(); }

void check_variable(void const* address, MPI_Aint offset, int count, MPI_Datatype type) {
  Variable const* only = nullptr;
  for (auto const& variable : variables) {
    if (variable.address != address) continue;
    if (only != nullptr) return;  // Two arguments have this address, perhaps as different types.
    only = &variable;
  }
  if (only == nullptr || address == MPI_BOTTOM) return;
  if (offset == 0) check_type(*only, type);
  check_size(*only, offset, count, type);
}

}  // namespace lockstep::strict_mpi
