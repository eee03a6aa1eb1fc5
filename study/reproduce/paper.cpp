#include "study/reproduce/paper.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "study/config/document.hpp"
#include "study/config/quantity.hpp"
#include "study/config/spelling.hpp"

namespace hdsim::study::reproduce {
namespace {

constexpr double claims_format = 1;

double number_in(const std::string& text, const Location& where) {
  const std::optional<double> number = parse_quantity(text, "");
  if (!number) {
    throw InputError(where, fmt::format("'{}' is not a number", text));
  }
  return *number;
}

double number_of(const Node& node) { return number_in(node.as_text(), node.where); }

std::string_view one_of(const std::string& typed, const std::vector<std::string_view>& known,
                        const Location& where) {
  const std::optional<std::string_view> found = match(typed, known);
  if (!found) {
    throw InputError(where, fmt::format("'{}' is unknown{}", typed, suggest_among(typed, known)));
  }
  return *found;
}

template <typename Enum>
Enum choice_at(const Node& map, std::string_view key, Enum otherwise) {
  const Node* node = map.find(key);
  if (node == nullptr) {
    return otherwise;
  }
  const auto choices = names(otherwise);
  std::vector<std::string_view> known;
  std::ranges::transform(choices, std::back_inserter(known), &Named<Enum>::name);
  return std::ranges::find(choices, one_of(node->as_text(), known, node->where), &Named<Enum>::name)
      ->value;
}

bool flag_at(const Node& map, std::string_view key) {
  const Node* node = map.find(key);
  return node != nullptr && one_of(node->as_text(), {"true", "false"}, node->where) == "true";
}

std::string text_at(const Node& map, std::string_view key) {
  const Node* node = map.find(key);
  return node == nullptr ? "" : node->as_text();
}

template <typename Read>
auto list_of(const Node* node, Read read) {
  std::vector<std::decay_t<std::invoke_result_t<Read, const Node&>>> list;
  if (node != nullptr) {
    for (const Node& item : node->items()) {
      list.push_back(std::invoke(read, item));
    }
  }
  return list;
}

std::vector<std::string> texts_of(const Node* node) { return list_of(node, &Node::as_text); }

std::vector<Node> entries_at(const Node& map, std::string_view key) {
  const Node* node = map.find(key);
  if (node != nullptr && node->kind != Node::Kind::Map) {
    throw InputError(node->where, fmt::format("{} takes keys with values", key));
  }
  return node == nullptr ? std::vector<Node>{} : node->children;
}

Filter filter_in(const Node& map) {
  Filter filter;
  for (const Node& condition : entries_at(map, "where")) {
    filter[condition.key] = texts_of(&condition);
  }
  return filter;
}

/// Reads the keys of a measure from a map that may also hold `other_keys`.
Measure measure_in(const Node& map, std::vector<std::string_view> other_keys) {
  other_keys.insert(other_keys.end(), {"value", "where", "max_loss", "over", "minus"});
  map.expect_keys(other_keys);
  Measure measure{texts_of(&map.at("value")), filter_in(map), {}, {}};
  if (const Node* max_loss = map.find("max_loss")) {
    measure.max_loss = number_of(*max_loss);
  }
  const Node* over = map.find("over");
  const Node* minus = map.find("minus");
  if (over != nullptr && minus != nullptr) {
    throw InputError(minus->where, "a measure takes over or minus, not both");
  }
  if (const Node* other = over != nullptr ? over : minus) {
    other->expect_keys({"value", "where"});
    const Node* value = other->find("value");
    measure.comparison = {over != nullptr ? Comparison::Kind::Ratio : Comparison::Kind::Difference,
                          value != nullptr ? texts_of(value) : measure.quantities,
                          filter_in(*other)};
  }
  return measure;
}

Claim read_claim(const Node& map) {
  std::vector<std::string_view> keys{"name", "paper",  "tolerance",    "at_least", "or_within_2x",
                                     "role", "expect", "expect_quick", "note"};
  Claim claim;
  claim.mean_error_of = text_at(map, "mean_error_of");
  if (claim.mean_error_of.empty()) {
    keys.emplace_back("sensitivity");
    claim.measure = measure_in(map, keys);
  } else {
    keys.emplace_back("mean_error_of");
    map.expect_keys(keys);
  }
  claim.name = map.at("name").as_text();
  claim.paper = number_of(map.at("paper"));
  const Node& tolerance = map.at("tolerance");
  claim.margin = {number_of(tolerance), tolerance.text.ends_with('%'), flag_at(map, "at_least"),
                  flag_at(map, "or_within_2x")};
  if (claim.margin.relative && claim.paper == 0) {
    throw InputError(tolerance.where, "a tolerance in % needs a paper's value other than 0");
  }
  claim.role = choice_at(map, "role", claim.role);
  claim.expected = choice_at(map, "expect", claim.expected);
  claim.expected_quick = choice_at(map, "expect_quick", claim.expected);
  claim.note = text_at(map, "note");
  claim.sensitivity = flag_at(map, "sensitivity");
  return claim;
}

report::Axis axis_in(const Node& map) {
  map.expect_keys({"title", "unit", "logarithmic"});
  return {map.at("title").as_text(), text_at(map, "unit"), flag_at(map, "logarithmic")};
}

Curve curve_in(const Node& map) {
  map.expect_keys({"name", "where", "paper"});
  Curve curve{map.at("name").as_text(), filter_in(map), {}};
  for (const Node& point : entries_at(map, "paper")) {
    curve.paper[number_in(point.key, point.where)] = number_of(point);
  }
  return curve;
}

Panel panel_in(const Node& map) {
  Panel panel;
  panel.claims = text_at(map, "claims");
  if (panel.claims.empty()) {
    panel.measure = measure_in(map, {"title", "x", "y", "against", "curves"});
    panel.setting = map.at("against").as_text();
    panel.curves = list_of(&map.at("curves"), curve_in);
  } else {
    map.expect_keys({"title", "x", "y", "claims"});
  }
  panel.title = map.at("title").as_text();
  panel.x = axis_in(map.at("x"));
  panel.y = axis_in(map.at("y"));
  return panel;
}

Figure figure_in(const Node& map) {
  map.expect_keys({"title", "text", "panels"});
  return {map.at("title").as_text(), text_at(map, "text"), list_of(&map.at("panels"), panel_in)};
}

}  // namespace

Paper read_paper(const std::filesystem::path& file) {
  Node root = read_yaml(file);
  if (const Node& format = root.at("format"); number_of(format) != claims_format) {
    throw InputError(format.where, fmt::format("this hdsim reads only format {}", claims_format));
  }
  std::erase_if(root.children, [](const Node& child) { return child.key.starts_with("x-"); });
  root.expect_keys({"format", "citation", "energy", "experiments", "fit", "claims", "figures"});

  Paper paper;
  paper.name = file.stem().string();
  paper.citation = root.at("citation").as_text();
  paper.boundary = choice_at(root, "energy", paper.boundary);
  for (const Node& map : entries_at(root, "experiments")) {
    map.expect_keys({"study", "quick"});
    paper.experiments.push_back(
        {map.key, (file.parent_path() / map.at("study").as_text()).lexically_normal(),
         texts_of(map.find("quick"))});
  }
  std::set<std::string> taken;
  for (const Node& map : root.at("claims").items()) {
    const Claim& claim = paper.claims.emplace_back(read_claim(map));
    if (!taken.insert(claim.name).second) {
      throw InputError(map.where, fmt::format("two claims are named {}", claim.name));
    }
  }
  paper.fitted_keys = texts_of(root.find("fit"));
  paper.figures = list_of(root.find("figures"), figure_in);
  return paper;
}

std::vector<Paper> read_papers(const std::filesystem::path& folder,
                               const std::vector<std::string>& wanted) {
  std::set<std::string> stems;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".yaml") {
      stems.insert(entry.path().stem().string());
    }
  }
  const std::vector<std::string_view> known(stems.begin(), stems.end());
  std::set<std::string_view> chosen;
  for (const std::string& name : wanted) {
    chosen.insert(one_of(name, known, {folder.string()}));
  }
  std::vector<Paper> papers;
  for (const std::string& stem : stems) {
    if (wanted.empty() || chosen.contains(stem)) {
      papers.push_back(read_paper(folder / (stem + ".yaml")));
    }
  }
  return papers;
}

}  // namespace hdsim::study::reproduce
