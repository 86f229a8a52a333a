// The records as JSON. Include it only where JSON is written, because it is slow to compile.
#pragma once

#include <nlohmann/json.hpp>

#include "results/verdicts.hpp"

namespace lockstep {

using Json = nlohmann::ordered_json;

void to_json(Json& json, Status status);
void from_json(Json const& json, Status& status);
void to_json(Json& json, Finding const& finding);
void from_json(Json const& json, Finding& finding);

template <class T>
Json or_null(std::optional<T> const& value) {
  return value ? Json(*value) : Json();
}

template <class T>
std::optional<T> unless_null(Json const& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<T>());
}

// Bytes that are not UTF-8, as a path may hold, become U+FFFD.
std::string text_of(Json const& json);

}  // namespace lockstep
