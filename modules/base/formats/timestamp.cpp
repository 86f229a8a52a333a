#include "formats/timestamp.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace lockstep {
namespace {

// The C library takes a zone only from TZ, so TZ is set for the length of one call.
class InZone {
 public:
  explicit InZone(std::string const& zone) : changed_(!zone.empty()) {
    if (char const* const usual = std::getenv("TZ")) usual_ = usual;
    if (changed_) setenv("TZ", zone.c_str(), 1);
    tzset();
  }
  InZone(InZone const&) = delete;
  InZone& operator=(InZone const&) = delete;
  ~InZone() {
    if (changed_) usual_ ? setenv("TZ", usual_->c_str(), 1) : unsetenv("TZ");
  }

 private:
  bool changed_;
  std::optional<std::string> usual_;
};

}  // namespace

std::optional<std::time_t> parse_timestamp(std::string const& text, std::string const& zone) {
  InZone const in_zone(zone);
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
    std::tm offset{};
    char const* const after = std::strcmp(rest, "UTC") == 0 ? "" : strptime(rest, "%z", &offset);
    if (*rest != '\0' && (after == nullptr || *after != '\0')) continue;

    auto const day = fields.tm_mday;
    fields.tm_isdst = -1;
    auto const time = *rest == '\0' ? std::mktime(&fields) : timegm(&fields) - offset.tm_gmtoff;
    if (fields.tm_mday == day) return time;  // Otherwise it was such as the 30th of February.
  }
  return {};
}

std::string timestamp_text(std::time_t time, std::string const& zone) {
  InZone const in_zone(zone);
  std::tm fields{};
  localtime_r(&time, &fields);
  std::array<char, 40> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S %z", &fields);
  return text.data();
}

std::time_t add_days(std::time_t time, double days, std::string const& zone) {
  InZone const in_zone(zone);
  auto const whole = static_cast<int>(days);
  if (whole != 0) {
    std::tm fields{};
    localtime_r(&time, &fields);
    fields.tm_mday += whole;
    fields.tm_isdst = -1;
    time = std::mktime(&fields);
  }
  return time + std::lround((days - whole) * 24 * 60 * 60);
}

bool is_time_zone(std::string const& name) {
  char const* const folder = std::getenv("TZDIR");
  std::filesystem::path const zones = folder != nullptr ? folder : "/usr/share/zoneinfo";
  return name == "UTC" || std::filesystem::is_regular_file(zones / name);
}

}  // namespace lockstep
