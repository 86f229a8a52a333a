#include "strict_mpi/buffer.hpp"

#include <algorithm>
#include <string_view>

#include "strict_mpi/monitor.hpp"

#ifdef LOCKSTEP_MODEL
#include "model/model.hpp"
#endif

namespace lockstep::strict_mpi {
namespace {

// A datatype of absolute addresses can stretch from the heap to the stack.
constexpr MPI_Aint widest_type_mapped = MPI_Aint{64} << 20;

// The student's code may free a datatype while a request that uses it is pending.
std::shared_ptr<MPI_Datatype> keep(MPI_Datatype type) {
  int unused = 0;
  int combiner = 0;
  PMPI_Type_get_envelope(type, &unused, &unused, &unused, &combiner);
  if (combiner == MPI_COMBINER_NAMED) return std::make_shared<MPI_Datatype>(type);
  PMPI_Type_dup(type, &type);
  return {new MPI_Datatype(type), [](MPI_Datatype* copy) {
            int finalized = 0;
            PMPI_Finalized(&finalized);
            if (finalized == 0) PMPI_Type_free(copy);
            delete copy;
          }};
}

}  // namespace

std::size_t bytes_of(int count, MPI_Datatype type) {
  if (count < 0) {
    (complain("mpi_buffer") << Watch::origin() << " was given a count of " << count << ".")
        .report_and_stop();
  }
  int size = 0;
  if (count > 0) PMPI_Type_size(type, &size);
  return static_cast<std::size_t>(count) * size;
}

Buffer::Buffer(void const* data, int count, MPI_Datatype type, Access access)
    : data_(static_cast<char*>(const_cast<void*>(data))),
      count_(count),
      access_(access),
      bytes_(bytes_of(count, type)) {
  if (bytes_ == 0) return;
  type_ = keep(type);
  find_runs();
}

void Buffer::find_runs() {
  MPI_Aint unused = 0;
  MPI_Aint step = 0;
  MPI_Aint start = 0;
  MPI_Aint width = 0;
  PMPI_Type_get_extent(*type_, &unused, &step);
  PMPI_Type_get_true_extent(*type_, &start, &width);
  if (step < 0) return;
  auto const span = width + (count_ - 1) * step;
  char* const first = data_ + start;
  if (static_cast<std::size_t>(span) == bytes_) return runs_.push_back({first, first + span});
  if (span > widest_type_mapped) return;

  // MPI shows which bytes a datatype covers by unpacking ones over a field of zeros.
  std::vector<char> const ones(bytes_, 1);
  std::vector<char> field(span);
  int position = 0;
  PMPI_Unpack(ones.data(), static_cast<int>(bytes_), &position, field.data() - start, count_,
              *type_, MPI_COMM_SELF);
  std::string_view const marks(field.data(), field.size());
  for (auto from = marks.find('\1'); from != std::string_view::npos;) {
    auto const to = std::min(marks.find('\0', from), marks.size());
    runs_.push_back({first + from, first + to});
    from = marks.find('\1', to);
  }
}

bool Buffer::conflicts_with(Buffer const& other) const {
  if (!is_written() && !other.is_written()) return false;
  auto mine = runs_.begin();
  auto theirs = other.runs_.begin();
  while (mine != runs_.end() && theirs != other.runs_.end()) {
    if (mine->last <= theirs->first) {
      ++mine;
    } else if (theirs->last <= mine->first) {
      ++theirs;
    } else {
      return true;
    }
  }
  return false;
}

std::vector<char> Buffer::pack() const {
  std::vector<char> packed(bytes_);
  int position = 0;
  if (bytes_ == 0) return packed;
  PMPI_Pack(data_, count_, *type_, packed.data(), static_cast<int>(bytes_), &position,
            MPI_COMM_SELF);
  return packed;
}

void Buffer::unpack(std::vector<char> const& packed) const {
  int position = 0;
  if (bytes_ == 0) return;
  PMPI_Unpack(packed.data(), static_cast<int>(bytes_), &position, data_, count_, *type_,
              MPI_COMM_SELF);
}

#ifdef LOCKSTEP_MODEL

void Buffer::note_use(Origin const& origin) const {
  for (auto const& [first, last] : runs_) {
    if (model::is_device(first) && !model::mpi_is_gpu_aware) {
      (complain("mpi_device_buffer")
       << origin << " was given an address in device memory, which an MPI without GPU support "
       << "cannot reach. Give it a host mirror, and deep_copy between the two.")
          .report_and_stop();
    }
    if (access_ != Access::write) model::external_read(first, last - first, origin.call.data());
    if (access_ != Access::read) model::external_write(first, last - first, origin.call.data());
  }
}

void Buffer::note_loan(Origin const& origin) const {
  for (auto const& [first, last] : runs_) {
    model::lend(first, last - first, origin.call.data());
  }
}

#else

void Buffer::note_use(Origin const& /*origin*/) const {}
void Buffer::note_loan(Origin const& /*origin*/) const {}

#endif

}  // namespace lockstep::strict_mpi
