// Recognises a copy of a program after its names and layout have been changed.
#pragma once

#include <string>
#include <string_view>

namespace lockstep::assessment {

// Equal for sources that differ only in the author's own names, strings (kernel labels are
// strings), comments and layout. All such names count as one, so that renaming a variable in only
// one function changes nothing.
std::string fingerprint(std::string_view source);

}  // namespace lockstep::assessment
