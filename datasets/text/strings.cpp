#include "datasets/text/strings.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include <iconv.h>

namespace hdsim::datasets {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

bool is_blank_character(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty()) {
    if (is_blank_character(text.front())) {
      text.remove_prefix(1);
    } else if (is_blank_character(text.back())) {
      text.remove_suffix(1);
    } else if (text.front() == no_break_space.front() && text.starts_with(no_break_space)) {
      text.remove_prefix(no_break_space.size());
    } else if (text.back() == no_break_space.back() && text.ends_with(no_break_space)) {
      text.remove_suffix(no_break_space.size());
    } else {
      break;
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    }
  }
  return lower;
}

std::string name_key(std::string_view name) {
  std::string key = lower_case(trim(name));
  std::erase_if(key, [](char c) {
    const bool is_ascii = static_cast<unsigned char>(c) < 0x80;
    return is_ascii && (c < 'a' || c > 'z') && (c < '0' || c > '9');
  });
  return key;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::size_t length = std::min(text.size(), longest);
  while (length > 0 && length < text.size() && is_continuation_byte(text[length])) {
    --length;
  }
  std::string shown(text.substr(0, length));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

std::optional<std::string> recode(std::string bytes, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::system_error(errno, std::generic_category(), "iconv");
  }
  std::string text(bytes.size() * sizeof(char32_t), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(text) : std::nullopt;
}

}  // namespace hdsim::datasets
