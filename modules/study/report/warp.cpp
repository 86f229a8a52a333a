#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/html.hpp"
#include "formats/numbers.hpp"
#include "report/report.hpp"
#include "warp_request/warp_request.hpp"

namespace lockstep::report {
namespace {

using html::escaped;

constexpr std::size_t cells_per_box = warp_request::sector_words;

double count(SiteCounts const& site, char const* name) {
  return site.counts.contains(name) ? site.counts.at(name) : 0;
}

std::string cell(char const* style, std::string const& text) {
  return fmt::format(R"(<i class="{}">{}</i>)", style, text);
}

std::string boxes(std::string const& caption, std::vector<std::string> const& cells) {
  std::string markup;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    markup += (place % cells_per_box == 0 && place > 0 ? "</span>\n<span>" : "") + cells[place];
  }
  return fmt::format("<p class=\"aside\">{}</p>\n<div class=\"sectors\"><span>{}</span></div>\n",
                     caption, markup);
}

std::string sectors(SiteCounts const& site) {
  std::vector<std::string> cells;
  for (auto const& sector : warp_request::sectors(site)) {
    for (auto const& lanes : sector.lanes_of_word) {
      cells.push_back(lanes.empty() ? cell("", "·") : cell("on", std::to_string(*lanes.begin())));
    }
  }
  return boxes(
      "Memory moves in whole sectors of 32 bytes, and each box is one that a request moves. A "
      "cell is 4 bytes. It shows the number of the first lane that wants them, or a dot if they "
      "are moved for nothing.",
      cells);
}

std::string bank_loads(SiteCounts const& site) {
  using warp_request::banks;
  std::vector<std::size_t> asked(banks);
  std::size_t words = 0;
  for (auto const& busy : warp_request::passes(site)) {
    words += busy.count();
    for (std::size_t bank = 0; bank < banks; ++bank) {
      asked[bank] += busy[bank] ? 1 : 0;
    }
  }
  auto const even_share = (words + banks - 1) / banks;
  std::vector<std::string> cells;
  for (auto const number : asked) {
    cells.push_back(number == 0
                        ? cell("", "·")
                        : cell(number > even_share ? "clash" : "on", std::to_string(number)));
  }
  return boxes(
      "The 32 banks, and how many words one request needs from each. A bank delivers "
      "one word per pass.",
      cells);
}

std::string active_lanes(SiteCounts const& site) {
  std::vector<std::string> cells;
  for (auto const lane : site.lanes) {
    cells.push_back(lane < 0 ? cell("", "·") : cell("on", std::to_string(cells.size())));
  }
  return boxes("The numbers of the lanes that run this line. A dot is a lane that sits idle.",
               cells);
}

std::string site_view(SiteCounts const& site, std::vector<std::string> const& source) {
  auto const mean = [&](char const* name) {
    return count(site, name) / std::max(1.0, count(site, "requests"));
  };
  auto markup =
      site.line > 0 && site.line <= std::ssize(source)
          ? fmt::format("<div class=\"listing\"><div class=\"line\">{:3} {}</div></div>\n",
                        site.line, escaped(numbers::trimmed(source[site.line - 1])))
          : "";
  if (site.kind == "branch") {
    return markup +
           fmt::format("<p>On average, {:.3g} lanes are active here.</p>\n", mean("lanes")) +
           active_lanes(site);
  }
  bool const in_scratch = site.kind.starts_with("scratch");
  auto const verdict =
      mean("cost") <= mean("least_cost")
          ? "Consecutive addresses would do no better."
          : fmt::format("If the lanes' addresses were consecutive, it would take {:.3g}.",
                        mean("least_cost"));
  return markup +
         fmt::format("<p>On average, this {} of <code>{}</code> takes <b>{:.3g}</b> {}. {}</p>\n",
                     escaped(site.kind.substr(site.kind.find('_') + 1)),
                     escaped(site.view.empty() ? "memory" : site.view), mean("cost"),
                     in_scratch ? "passes" : "sectors", verdict) +
         (in_scratch ? bank_loads(site) : sectors(site));
}

}  // namespace

std::string warp_view(KernelCounts const& kernel, std::vector<std::string> const& source) {
  auto const waste = [](SiteCounts const& site) {
    return site.kind == "branch" ? 32 * count(site, "requests") - count(site, "lanes")
                                 : count(site, "cost") - count(site, "least_cost");
  };
  std::map<std::string, SiteCounts const*> worst;
  for (auto const& site : kernel.sites) {
    bool const is_branch = site.kind == "branch";
    if (site.lanes.empty() || (is_branch && waste(site) <= 0)) continue;
    auto& kept = worst[is_branch                          ? "lanes"
                       : site.kind.starts_with("scratch") ? "scratch"
                                                          : "global"];
    if (kept == nullptr || waste(site) > waste(*kept)) kept = &site;
  }
  auto markup = "<h4>Kernel " + escaped(kernel.label) + "</h4>\n";
  for (auto const& [what, site] : worst) {
    markup += site_view(*site, source);
  }
  return worst.empty() ? "" : markup;
}

}  // namespace lockstep::report
