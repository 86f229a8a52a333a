#include <fmt/core.h>
#include <iconv.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep {
namespace {

// Gives a zero byte, which no text has, in place of whatever it cannot convert.
std::string from_utf16(std::string bytes) {
  std::string text(bytes.size() * 2, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t unused = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &unread, &to, &unused);
  iconv_close(converter);
  if (unread == 0) text.resize(text.size() - unused);
  return text;
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view file_name) {
  if (bytes.starts_with(utf8_byte_order_mark)) bytes.remove_prefix(utf8_byte_order_mark.size());
  bool const utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  auto text = utf16 ? from_utf16(std::string(bytes)) : std::string(bytes);
  if (text.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{} is not plain text. Save it as UTF-8 text.", file_name));
  }
  return text;
}

}  // namespace lockstep
