// Who is in a class, and in which group, as a spreadsheet lists them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/csv.hpp"

namespace lockstep::gradebook {

// Numbers of different kinds can be equal by chance, so each is looked for only in its own column.
enum class IdKind { any, canvas_user, moodle_participant, school };

struct Person {
  std::string id;
  IdKind kind = IdKind::any;
  std::string email{};
};

struct Member {
  std::size_t index = 0;  // Among the members.
  std::string label;      // For messages.
  std::string name;
  std::string email;
  std::string group;
  std::string submitted;  // The time that a Moodle worksheet gives.
};

class Roster {
 public:
  // Any export from Canvas, Moodle or Gradescope, or a sheet with a column of ids. Throws
  // InputError.
  Roster(std::string const& name, std::string const& bytes);

  std::vector<Member> const& members() const { return members_; }
  bool is_moodle_worksheet() const { return identities_[0].kind == IdKind::moodle_participant; }

  std::vector<Member const*> find(Person const& person) const;

  // With an id of that kind if the sheet has one, and otherwise with the best id that it has.
  Person person(Member const& member, IdKind kind) const;

  // Whether a platform may have written this student's name so in a file's name.
  bool has_name(Member const& member, std::string const& name) const;

  // The members of every group that a platform may have written so in a file's name.
  std::vector<Member const*> group_named(std::string const& name) const;

 protected:
  explicit Roster(csv::Sheet sheet);

  csv::Sheet sheet_;  // Its rows are the members'.
  std::optional<csv::Row> points_possible_;

 private:
  struct Identity {
    std::size_t column;
    IdKind kind;
    bool takes_any_kind = false;
    std::multimap<std::string, std::size_t> members{};
  };

  void find_identities();
  void add_member(csv::Row const& row);

  std::vector<Identity> identities_;
  std::vector<Member> members_;
  std::multimap<std::string, std::size_t> groups_;
};

bool is_digits(std::string const& text);

// One spelling for an id, since a spreadsheet turns 007 into 7 or 7.0.
std::string plain_id(std::string id);

}  // namespace lockstep::gradebook
