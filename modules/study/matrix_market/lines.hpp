// A file as lines of words, and errors that say which line.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::matrix_market {

class Lines {
 public:
  Lines(std::string_view text, std::string name);
  Lines(Lines const&) = delete;
  Lines& operator=(Lines const&) = delete;

  // Each moves on, and says whether there was such a line. Comments begin with % or #.
  bool next_not_blank();
  bool next_data();

  std::size_t number() const { return number_; }
  std::vector<std::string_view> const& words() const { return words_; }

  // `form` shows what the line should look like.
  void require_words(std::size_t count, std::string const& form) const;
  std::size_t whole_number(std::size_t word, std::string const& what, std::size_t least,
                           std::size_t most) const;
  double real_number(std::size_t word) const;

  [[noreturn]] void reject(std::string const& problem) const;

 private:
  std::string decoded_;  // Empty unless the text had a byte-order mark.
  std::string_view rest_;
  std::string name_;
  std::size_t number_ = 0;
  std::vector<std::string_view> words_;
};

// A word of the file, cut short and in quotes, for a message.
std::string in_quotes(std::string_view word);

}  // namespace lockstep::matrix_market
