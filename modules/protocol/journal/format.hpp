// A journal is a run of records. A record is a run of fields, each ended by a NUL, the last of
// which is `end_of_record`. The first field names the record:
//
//   finding      kind, message, place...
//   unsupported  reason
//   abandoned
//   count        name, value
//   kernel       label, name, value, name, value...
//   site         kind, place, view, lanes, name, value...   (of the kernel before it)
//   stack        why, place
//
// A place is "file+offset" for each frame, innermost first, with a space after each. The offset is
// hexadecimal, and the file is a shared object's bare name, or empty for the driver itself.
#pragma once

#include <string_view>

namespace lockstep::journal {

constexpr std::string_view end_of_record = "\x1e";

}  // namespace lockstep::journal
