// A question paper and its mark scheme, as two pages to print.
#pragma once

#include <string>
#include <vector>

namespace lockstep::assessment {

// Part of a mark scheme. In its text, as in a question's, code is between backticks.
struct Step {
  int marks = 0;
  std::string text;
};

// These take text, and give markup.
std::string prose(std::string const& text);
std::string list(std::vector<std::string> const& lines);
std::string listing(std::string const& source);  // With line numbers.
std::string room_to_write(int lines);

std::string printed_page(std::string const& title, std::string const& body);

// The bodies of the two pages, as markup.
struct Paper {
  std::string questions;
  std::string scheme;
  int marks = 0;

  void add_to_both(std::string const& markup);
  void add_question(std::string const& label, std::string const& ask, int worth,
                    std::string const& on_paper, std::string const& in_scheme);
  void add_question(std::string const& label, std::string const& ask,
                    std::vector<Step> const& steps, int lines);
};

}  // namespace lockstep::assessment
