// Numbers as people write them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lockstep::numbers {

// What "0.5", "0,5", "1/2", "50%" or "65,536" may mean, the likeliest first. Empty if it is no
// number, and two only where a comma may be either a thousands or a decimal mark.
std::vector<double> readings(std::string const& text);

// A number with no sign, exponent or unit, such as "7.5", "7,5" or "1.234,5", for where a guess is
// not allowed. It gives nothing for "1,000" and "1.000", which may each be two different numbers.
std::optional<double> unambiguous(std::string const& text);

// Also takes KB or KiB (1024), MiB and GiB, and MB and GB (powers of ten).
std::vector<double> byte_readings(std::string const& text);

// Whole numbers in full, and others to four significant figures.
std::string shown(double number);
std::string percent(double share);

std::string trimmed(std::string const& text);

}  // namespace lockstep::numbers
