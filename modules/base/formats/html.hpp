// What the HTML and XML reports share.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lockstep::html {

// Any bytes, as text that is safe between tags and inside a quoted attribute.
std::string escaped(std::string_view bytes);

// A whole page, which can run no script and load nothing. `body` is markup.
// With `pictures` it may show those that it holds itself, as data: addresses.
std::string page(std::string const& title, std::string const& body,
                 std::string const& more_style = {}, bool pictures = false);

// These take markup.
std::string table(std::vector<std::string> const& headings,
                  std::vector<std::vector<std::string>> const& rows);
std::string badge(std::string const& word);  // Coloured if the word is a status.

std::string bullets(std::vector<std::string> const& texts);

// "7.5 of 10", or "no mark yet".
std::string out_of(std::optional<double> score, double most);

}  // namespace lockstep::html
