#include "results/verdicts_json.hpp"

namespace lockstep {
namespace {

// A count that is not finite is written as null.
Counts counts_from(Json const& json) {
  Counts counts;
  for (auto const& [name, value] : json.items()) {
    counts[name] = unless_null<double>(value).value_or(0);
  }
  return counts;
}

Json json_of(KernelCounts const& kernel) {
  auto sites = Json::array();
  for (auto const& site : kernel.sites) {
    sites.push_back({{"kind", site.kind},
                     {"line", site.line},
                     {"view", site.view},
                     {"counts", site.counts},
                     {"lanes", site.lanes}});
  }
  return {{"label", kernel.label}, {"counts", kernel.counts}, {"sites", sites}};
}

KernelCounts kernel_from(Json const& json) {
  KernelCounts kernel{json.at("label"), counts_from(json.at("counts")), {}};
  for (auto const& site : json.at("sites")) {
    kernel.sites.push_back({site.at("kind"), site.at("line"), site.at("view"),
                            counts_from(site.at("counts")), site.at("lanes")});
  }
  return kernel;
}

}  // namespace

std::string name_of(Status status) {
  constexpr std::array names{"pass", "fail", "not-run", "error"};
  return names.at(static_cast<std::size_t>(status));
}

void to_json(Json& json, Status status) { json = name_of(status); }

void from_json(Json const& json, Status& status) {
  status = Status::error;
  for (auto const known : {Status::pass, Status::fail, Status::not_run}) {
    if (json == name_of(known)) status = known;
  }
}

void to_json(Json& json, Finding const& finding) {
  json = {{"kind", finding.kind},
          {"preset", finding.preset},
          {"case", finding.case_name.empty() ? Json() : Json(finding.case_name)},
          {"seed", finding.seed},
          {"file", finding.file},
          {"line", finding.line == 0 ? Json() : Json(finding.line)},
          {"message", finding.message},
          {"cause", finding.cause},
          {"setting", finding.setting},
          {"output", finding.output}};
}

void from_json(Json const& json, Finding& finding) {
  finding = {.kind = json.at("kind"),
             .message = json.at("message"),
             .line = unless_null<int>(json.at("line")).value_or(0),
             .cause = json.at("cause"),
             .output = json.at("output"),
             .setting = json.at("setting"),
             .preset = json.at("preset"),
             .case_name = unless_null<std::string>(json.at("case")).value_or(""),
             .seed = json.at("seed"),
             .file = json.at("file")};
}

std::string text_of(Json const& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string to_json_text(Verdicts const& verdicts) {
  auto cases = Json::array();
  for (auto const& verdict : verdicts.cases) {
    auto kernels = Json::array();
    for (auto const& kernel : verdict.kernels) {
      kernels.push_back(json_of(kernel));
    }
    cases.push_back({{"group", verdict.group},
                     {"name", verdict.name},
                     {"status", verdict.status},
                     {"reason", verdict.reason},
                     {"findings", verdict.findings},
                     {"value", or_null(verdict.value)},
                     {"notes", verdict.notes},
                     {"kernels", kernels},
                     {"counts", verdict.counts}});
  }
  return text_of({{"cases", cases},
                  {"settings", verdicts.settings},
                  {"start_failure", verdicts.start_failure}});
}

Verdicts verdicts_from_json(std::string const& text) {
  auto const json = Json::parse(text);
  Verdicts verdicts{{}, json.at("settings"), json.at("start_failure")};
  for (auto const& entry : json.at("cases")) {
    auto& verdict = verdicts.cases.emplace_back(CaseVerdict{
        entry.at("group"), entry.at("name"), entry.at("status"), entry.at("reason"),
        entry.at("findings"), unless_null<double>(entry.at("value")), entry.at("notes")});
    verdict.counts = counts_from(entry.at("counts"));
    for (auto const& kernel : entry.at("kernels")) {
      verdict.kernels.push_back(kernel_from(kernel));
    }
  }
  return verdicts;
}

}  // namespace lockstep
