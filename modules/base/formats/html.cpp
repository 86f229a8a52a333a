#include "formats/html.hpp"

#include <fmt/core.h>

#include "formats/csv.hpp"
#include "support/text.hpp"

namespace lockstep::html {
namespace {

constexpr char const* style = R"(
:root { color-scheme: light dark; --rule: #8884; --wash: #8881 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem;
       overflow-wrap: break-word }
h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--rule) }
table { border-collapse: collapse; display: block; overflow-x: auto; margin: 1rem 0 }
th, td { text-align: left; vertical-align: top; padding: .25rem 1.25rem .25rem 0;
         border-bottom: 1px solid var(--rule) }
td:not(:last-child) { white-space: pre }
pre { background: var(--wash); padding: .75rem; overflow-x: auto; font-size: 14px }
mark { background: #e5484d44; color: inherit }
.badge { padding: 0 .5em; border-radius: .6em; background: #e5a00044 }
.pass, .graded { background: #30a46c44 }
.fail, .missing, .error { background: #e5484d44 }
.left-out { background: var(--rule) }
.bar { display: inline-block; height: .9em; background: #3b82d6; margin-right: .4em }
.aside { opacity: .75; font-size: 14px }
)";

}  // namespace

std::string escaped(std::string_view bytes) {
  std::string text;
  for (auto const letter : printable(bytes)) {
    switch (letter) {
      case '&':
        text += "&amp;";
        break;
      case '<':
        text += "&lt;";
        break;
      case '>':
        text += "&gt;";
        break;
      case '"':
        text += "&quot;";
        break;
      default:
        text += letter;
    }
    // U+FFFE and U+FFFF are good UTF-8 and bad XML, so they become U+FFFD.
    if (text.ends_with("\xEF\xBF\xBE") || text.ends_with("\xEF\xBF\xBF")) text.back() = '\xBD';
  }
  return text;
}

std::string page(std::string const& title, std::string const& body, std::string const& more_style,
                 bool pictures) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'{3}">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
                     escaped(title), style + more_style, body, pictures ? "; img-src data:" : "");
}

std::string table(std::vector<std::string> const& headings,
                  std::vector<std::vector<std::string>> const& rows) {
  auto markup = "<table>\n<tr><th>" + join(headings, "</th><th>") + "</th></tr>\n";
  for (auto const& row : rows) {
    markup += "<tr><td>" + join(row, "</td><td>") + "</td></tr>\n";
  }
  return markup + "</table>\n";
}

std::string badge(std::string const& word) {
  return fmt::format(R"(<span class="badge {0}">{0}</span>)", word);
}

std::string bullets(std::vector<std::string> const& texts) {
  std::string items;
  for (auto const& text : texts) {
    items += "<li>" + escaped(text) + "</li>\n";
  }
  return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string out_of(std::optional<double> score, double most) {
  return score ? csv::number_text(*score) + " of " + csv::number_text(most) : "no mark yet";
}

}  // namespace lockstep::html
