// Points in time, as people and platforms write them.
#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace lockstep {

// Reads 2027-02-01, with or without 23:59, seconds and an offset, and Moodle's English
// "Monday, 1 February 2027, 11:59 PM". A day alone means its last second, and no offset means
// local time. Gives nothing for 01/02/2027, which is two different days.
std::optional<std::time_t> parse_timestamp(std::string const& text);

// In local time, with the offset: 2027-02-01 23:59:00 +0100.
std::string timestamp_text(std::time_t moment);

// Makes that zone, such as Europe/Paris, local time. False if there is none of that name.
bool use_time_zone(std::string const& name);

}  // namespace lockstep
