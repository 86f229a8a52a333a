// Writes the generated parts of the manual's pages.
#pragma once

#include <string>
#include <vector>

namespace lockstep::markdown {

using Row = std::vector<std::string>;

// The cells are Markdown. A bar or a line break in one cannot end it.
std::string table(Row const& headings, std::vector<Row> const& rows);

std::string code(std::string const& text);
std::string link(std::string const& text, std::string const& target);

// The page with `text` between <!-- generated: NAME --> and <!-- end generated -->. Throws an
// InputError that names `file_name` if a marker is missing.
std::string with_generated(std::string page, std::string const& name, std::string const& text,
                           std::string const& file_name);

}  // namespace lockstep::markdown
