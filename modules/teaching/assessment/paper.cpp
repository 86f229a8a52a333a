#include "assessment/paper.hpp"

#include <fmt/core.h>

#include "formats/html.hpp"
#include "support/text.hpp"

namespace lockstep::assessment {
namespace {

constexpr char const* style = R"(
section { break-inside: avoid }
h2, h3, h3 + p { break-after: avoid }
ul { list-style: none; padding-left: 1.5rem }
pre { white-space: pre-wrap; font-size: 12px }
.marks { float: right; margin-left: 1rem }
.room { border: 1px solid #8888 }
@media print { body { font-size: 11pt; margin: 0 } pre { font-size: 8pt } }
)";

}  // namespace

std::string prose(std::string const& text) {
  std::string markup;
  bool in_code = false;
  for (auto const letter : html::escaped(text)) {
    if (letter == '`') in_code = !in_code;
    markup += letter != '`' ? std::string{letter} : in_code ? "<code>" : "</code>";
  }
  return markup + (in_code ? "</code>" : "");
}

std::string list(std::vector<std::string> const& lines) {
  std::string items;
  for (auto const& line : lines) {
    items += "<li>" + prose(line) + "</li>\n";
  }
  return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string listing(std::string const& source) {
  std::string markup = "<pre>";
  int number = 0;
  for (auto const& line : split_lines(source)) {
    markup += fmt::format("{:3}  {}\n", ++number, html::escaped(line));
  }
  return markup + "</pre>\n";
}

std::string room_to_write(int lines) {
  return fmt::format(R"(<div class="room" style="height: {}em"></div>)", 2 * lines);
}

std::string printed_page(std::string const& title, std::string const& body) {
  return html::page(title, body, style);
}

void Paper::add_to_both(std::string const& markup) {
  questions += markup;
  scheme += markup;
}

void Paper::add_question(std::string const& label, std::string const& ask, int worth,
                         std::string const& on_paper, std::string const& in_scheme) {
  add_to_both(fmt::format("<section><p><span class=\"marks\">[{}]</span><b>{}</b> {}</p>\n", worth,
                          label, prose(ask)));
  questions += on_paper + "</section>\n";
  scheme += in_scheme + "</section>\n";
  marks += worth;
}

void Paper::add_question(std::string const& label, std::string const& ask,
                         std::vector<Step> const& steps, int lines) {
  std::vector<std::vector<std::string>> rows;
  int worth = 0;
  for (auto const& step : steps) {
    worth += step.marks;
    rows.push_back({std::to_string(step.marks), prose(step.text)});
  }
  add_question(label, ask, worth, room_to_write(lines), html::table({"Marks", "For"}, rows));
}

}  // namespace lockstep::assessment
