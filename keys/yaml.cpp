// Turns YAML text into Nodes and back. The only file that knows yaml-cpp.
#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "keys/document.hpp"

namespace hdsim {
namespace {

/// Aliases may repeat this much text.
constexpr std::size_t max_expanded_bytes = 16 * max_yaml_bytes;

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

/// Builds the tree from the parser's events, so that a limit stops the parse where it is passed.
class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string file) : file_(std::move(file)) { root_.where = {file_}; }

  Node take() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp does not consume a comma that stands outside any brackets, and starts over at it.
    if (mark.pos == document_start_.pos) {
      throw InputError(locate(mark), "not valid YAML: there is a comma outside any brackets");
    }
    document_start_ = mark;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node;
    node.where = locate(mark);
    count(node, open_.size());
    finish(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw InputError(locate(mark), "an alias refers to the value that contains it");
    }
    Node node = found->second;
    node.where = locate(mark);
    count(node, open_.size());
    finish(std::move(node), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    Node node = Node::scalar(text, locate(mark));
    const auto start = static_cast<std::size_t>(mark.pos);
    node.follows_bare_comma =
        !text.empty() && is_digit(text.front()) && digits_end_ != 0 && start == digits_end_ + 1;
    digits_end_ = !text.empty() && is_digit(text.back()) ? start + text.size() : 0;
    count(node, open_.size());
    finish(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::list(), mark, anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::map(), mark, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  /// A list or map still being read. A map's children alternate between keys and values.
  struct Open {
    Node node;
    YAML::anchor_t anchor;
  };

  [[nodiscard]] Location locate(const YAML::Mark& mark) const {
    return {file_, static_cast<std::size_t>(mark.line) + 1};
  }

  void count(const Node& node, std::size_t depth) {
    if (depth > max_yaml_depth) {
      throw InputError(node.where,
                       fmt::format("the YAML is nested past the limit of {}", max_yaml_depth));
    }
    bytes_ += node.text.size() + node.key.size();
    if (++nodes_ > max_yaml_nodes || bytes_ > max_expanded_bytes) {
      throw InputError(node.where, fmt::format("with its aliases expanded, the YAML is past the "
                                               "limit of {} values or {} MiB",
                                               max_yaml_nodes, max_expanded_bytes >> 20U));
    }
    for (const Node& child : node.children) {
      count(child, depth + 1);
    }
  }

  void open(Node node, const YAML::Mark& mark, YAML::anchor_t anchor) {
    node.where = locate(mark);
    count(node, open_.size());
    open_.push_back({std::move(node), anchor});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.node.kind == Node::Kind::Map) {
      closed.node.children = pair_up(std::move(closed.node.children));
    }
    finish(std::move(closed.node), closed.anchor);
  }

  void finish(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      count(node, open_.size());
      anchors_[anchor] = node;
    }
    if (!open_.empty()) {
      open_.back().node.children.push_back(std::move(node));
    } else if (root_.kind == Node::Kind::Null) {
      root_ = std::move(node);
    } else if (node.kind != Node::Kind::Null) {
      throw InputError(locate(document_start_), "a second YAML document starts here; keep one");
    }
  }

  static std::vector<Node> pair_up(std::vector<Node> keys_and_values) {
    std::vector<Node> entries;
    std::vector<Node> merged;
    std::map<std::string, std::size_t> lines;
    for (std::size_t index = 0; index < keys_and_values.size(); index += 2) {
      const Node& key = keys_and_values[index];
      Node& value = keys_and_values[index + 1];
      if (key.kind != Node::Kind::Scalar) {
        throw InputError(key.where, "a key must be a plain name");
      }
      if (key.follows_bare_comma && value.kind == Node::Kind::Null && !entries.empty()) {
        throw InputError(key.where,
                         fmt::format("{}: '{},{}' has a comma in a number; write a decimal point, "
                                     "not a decimal comma, and group digits with _",
                                     entries.back().key, entries.back().text, key.text));
      }
      if (key.text == "<<") {
        std::ranges::move(value.items(), std::back_inserter(merged));
        continue;
      }
      if (const auto [first, is_new] = lines.emplace(key.text, key.where.line); !is_new) {
        throw InputError(key.where, fmt::format("repeated key '{}', first given on line {}",
                                                key.text, first->second));
      }
      value.key = key.text;
      value.where = key.where;
      entries.push_back(std::move(value));
    }
    for (Node& source : merged) {
      if (source.kind != Node::Kind::Map) {
        throw InputError(source.where, "the merge key << needs a map or a list of maps");
      }
      for (Node& entry : source.children) {
        if (lines.emplace(entry.key, entry.where.line).second) {
          entries.push_back(std::move(entry));
        }
      }
    }
    return entries;
  }

  std::string file_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  YAML::Mark document_start_ = YAML::Mark::null_mark();
  std::size_t digits_end_ = 0;  ///< Where the last scalar ended, if with a digit.
  std::size_t nodes_ = 0;
  std::size_t bytes_ = 0;
};

/// yaml-cpp takes neither a lone carriage return for a line's end, nor a no-break space, which text
/// copied from a web page is full of, for a space.
std::string with_plain_blanks(const std::string& text) {
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    // In UTF-16, a zero byte stands between the carriage return and the line feed.
    const char next = index + 1 < text.size() ? text[index + 1] : ' ';
    if (text[index] == '\xC2' && next == '\xA0') {
      plain += ' ';
      ++index;
    } else {
      plain += text[index] == '\r' && next != '\n' && next != '\0' ? '\n' : text[index];
    }
  }
  return plain;
}

/// The parser's own message says little about the commonest slips, so look for them.
InputError explain(const YAML::Exception& error, const std::string& text, const std::string& file) {
  const auto error_line = static_cast<std::size_t>(error.mark.line) + 1;
  std::istringstream lines(text);
  std::string line;
  for (std::size_t number = 1; number <= error_line && std::getline(lines, line); ++number) {
    const std::size_t start = line.find_first_not_of(" \t\r");
    if (start == std::string::npos || line[start] == '#') {
      continue;
    }
    if (line.find('\t') < start) {
      return {{file, number}, "this line is indented with a tab; YAML needs spaces"};
    }
    if (line.starts_with("```")) {
      return {{file, number}, "this line is a Markdown fence, not YAML; delete it"};
    }
    const std::size_t colon = line.find(':');
    if (number + 1 == error_line && colon != std::string::npos && colon + 1 < line.size() &&
        std::isalnum(static_cast<unsigned char>(line[colon + 1])) != 0) {
      return {{file, number}, "YAML needs a space after the colon"};
    }
  }
  return {
      {file, error_line},
      fmt::format("not valid YAML ({}); check the indentation, brackets and quotes", error.msg)};
}

bool has_only_scalars(const Node& node) {
  return std::ranges::all_of(node.children,
                             [](const Node& child) { return child.kind == Node::Kind::Scalar; });
}

void emit(YAML::Emitter& out, const Node& node) {
  switch (node.kind) {
    case Node::Kind::Null:
      out << YAML::Null;
      break;
    case Node::Kind::Scalar:
      out << node.text;
      break;
    case Node::Kind::List:
      out << (has_only_scalars(node) ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
      for (const Node& item : node.children) {
        emit(out, item);
      }
      out << YAML::EndSeq;
      break;
    case Node::Kind::Map:
      // A constant with its source, or a range, reads best on one line.
      const bool is_one_value = node.find("value") != nullptr || node.find("from") != nullptr;
      out << (is_one_value ? YAML::Flow : YAML::Block) << YAML::BeginMap;
      for (const Node& entry : node.children) {
        out << YAML::Key << entry.key << YAML::Value;
        emit(out, entry);
      }
      out << YAML::EndMap;
      break;
  }
}

}  // namespace

Node parse_yaml(const std::string& text, const std::string& file) {
  if (text.size() > max_yaml_bytes) {
    throw InputError({file},
                     fmt::format("the YAML is past the limit of {} KiB", max_yaml_bytes >> 10U));
  }
  const std::string plain = with_plain_blanks(text);
  std::istringstream stream(plain);
  TreeBuilder builder(file);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    throw explain(error, plain, file);
  }
  return builder.take();
}

Node read_yaml(const std::filesystem::path& file, const std::string& name) {
  std::ifstream stream(file, std::ios::binary);
  std::string text(max_yaml_bytes + 1, '\0');
  stream.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!stream.is_open() || stream.bad()) {
    throw InputError({file.string()},
                     "cannot read the file: " + std::generic_category().message(errno));
  }
  text.resize(static_cast<std::size_t>(stream.gcount()));
  return parse_yaml(text, name.empty() ? file.string() : name);
}

std::string to_yaml(const Node& node) {
  YAML::Emitter out;
  emit(out, node);
  return std::string(out.c_str()) + "\n";
}

}  // namespace hdsim
