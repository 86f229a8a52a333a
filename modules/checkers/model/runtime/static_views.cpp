#include "model/runtime/static_views.hpp"

#include <map>

#include "model/runtime/findings.hpp"
#include "model/runtime/threads.hpp"

extern "C" char etext, end;  // The linker defines these. Static variables lie between them.

namespace lockstep::model {
namespace {

struct StaticView {
  std::string label;
  journal::Place place;
};

// Never destroyed, because the static Views' destructors use it.
std::map<Handle const*, StaticView>& static_views() {
  static auto* const views = new std::map<Handle const*, StaticView>;
  return *views;
}

bool in_call = false;

}  // namespace

void note_owner(Handle const* handle, Allocation const* owner) {
  std::less<void const*> const before;
  if (before(handle, &etext) || !before(handle, &::end) || !on_host_thread) return;
  Unwatched const unwatched;
  static_views().erase(handle);
  if (owner != nullptr && in_call) static_views()[handle] = {owner->label, journal::here()};
}

void begin_static_views() { in_call = true; }

void end_static_views(bool has_finalize_hooks) {
  in_call = false;
  if (has_finalize_hooks || static_views().empty()) return;  // A hook may empty the variable.
  auto const& first = static_views().begin()->second;
  report_static_view(first.label, first.place);
}

}  // namespace lockstep::model
