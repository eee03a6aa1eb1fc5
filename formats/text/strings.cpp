#include "formats/text/strings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <system_error>

#include <iconv.h>
#include <utf8proc.h>

namespace hdsim {
namespace {

constexpr std::array<std::string_view, 8> blank_characters{" ",      "\t",     "\r",     "\n",
                                                           "\u00A0", "\u200B", "\u202F", "\u3000"};

enum class End { Front, Back };

std::string_view without_blanks(std::string_view text, End end) {
  const auto is_there = [&](std::string_view blank) {
    return end == End::Front ? text.starts_with(blank) : text.ends_with(blank);
  };
  // Most cells end in a visible ASCII character, which saves the search.
  while (!text.empty() && std::isgraph(static_cast<unsigned char>(
                              end == End::Front ? text.front() : text.back())) == 0) {
    const auto* const blank = std::ranges::find_if(blank_characters, is_there);
    if (blank == blank_characters.end()) {
      break;
    }
    text = text.substr(end == End::Front ? blank->size() : 0, text.size() - blank->size());
  }
  return text;
}

bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

}  // namespace

std::string_view trim(std::string_view text) {
  return without_blanks(without_blanks(text, End::Front), End::Back);
}

std::string single_spaced(std::string_view text) {
  std::string spaced;
  for (text = trim(text); !text.empty();) {
    const std::string_view rest = without_blanks(text, End::Front);
    const bool at_blank = rest.size() < text.size();
    spaced += at_blank ? ' ' : text.front();
    text = at_blank ? rest : text.substr(1);
  }
  return spaced;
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

std::string folded(std::string_view text, bool folds_case) {
  utf8proc_uint8_t* mapped = nullptr;
  utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
               static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                              (folds_case ? UTF8PROC_CASEFOLD : 0)));
  const std::unique_ptr<void, decltype(&std::free)> owner(mapped, std::free);
  return std::string(mapped != nullptr ? reinterpret_cast<const char*>(mapped) : text);
}

std::string name_key(std::string_view name) {
  std::string key = folded(single_spaced(name));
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
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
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

}  // namespace hdsim
