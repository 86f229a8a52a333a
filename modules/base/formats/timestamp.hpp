// Points in time, as people and platforms write them. A `zone` is a name such as Europe/Paris, and
// an empty one means the machine's. Do not name a zone while other threads are running.
#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace lockstep {

// Reads 2027-02-01, with or without 23:59, seconds and an offset, and Moodle's English
// "Monday, 1 February 2027, 11:59 PM". A day alone means its last second, and a time with no offset
// is in `zone`. Gives nothing for 01/02/2027, which is two different days.
std::optional<std::time_t> parse_timestamp(std::string const& text, std::string const& zone = {});

// With the offset: 2027-02-01 23:59:00 +0100.
std::string timestamp_text(std::time_t time, std::string const& zone = {});

// The same time on the clock, that many calendar days later. Part of a day is counted in hours.
std::time_t add_days(std::time_t time, double days, std::string const& zone = {});

bool is_time_zone(std::string const& name);

}  // namespace lockstep
