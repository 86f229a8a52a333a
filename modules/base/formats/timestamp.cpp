#include "formats/timestamp.hpp"

#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace lockstep {

std::optional<std::time_t> parse_timestamp(std::string const& text) {
  for (auto const* format :
       {"%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M", "%Y-%m-%d",
        "%Y/%m/%d %H:%M", "%d %B %Y %H:%M", "%A, %d %B %Y, %I:%M %p", "%A, %d %B %Y, %H:%M",
        "%A, %B %d, %Y, %I:%M %p"}) {
    std::tm fields{};
    if (std::strchr(format, 'M') == nullptr) {
      fields.tm_hour = 23;
      fields.tm_min = fields.tm_sec = 59;
    }
    char const* rest = strptime(text.c_str(), format, &fields);
    if (rest == nullptr || fields.tm_year < 70) continue;
    if (*rest == '.') rest += 1 + std::strspn(rest + 1, "0123456789");
    rest += std::strspn(rest, " ");
    std::tm zone{};
    char const* const after_zone = std::strcmp(rest, "UTC") == 0 ? "" : strptime(rest, "%z", &zone);
    if (*rest != '\0' && (after_zone == nullptr || *after_zone != '\0')) continue;

    auto const day = fields.tm_mday;
    fields.tm_isdst = -1;
    auto const moment = *rest == '\0' ? std::mktime(&fields) : timegm(&fields) - zone.tm_gmtoff;
    if (fields.tm_mday == day) return moment;  // Otherwise it was such as the 30th of February.
  }
  return {};
}

std::string timestamp_text(std::time_t moment) {
  std::tm fields{};
  localtime_r(&moment, &fields);
  std::array<char, 40> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S %z", &fields);
  return text.data();
}

bool use_time_zone(std::string const& name) {
  char const* const folder = std::getenv("TZDIR");
  std::filesystem::path const zones = folder != nullptr ? folder : "/usr/share/zoneinfo";
  if (name != "UTC" && !std::filesystem::is_regular_file(zones / name)) return false;
  setenv("TZ", name.c_str(), 1);
  tzset();
  return true;
}

}  // namespace lockstep
