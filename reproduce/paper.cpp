#include "reproduce/paper.hpp"

#include <set>

#include <fmt/format.h>

#include "keys/codec.hpp"
#include "keys/quantity.hpp"
#include "keys/spelling.hpp"

namespace hdsim::reproduce {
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
    filter[condition.key] = map.at("where").texts_of(condition.key);
  }
  return filter;
}

/// Reads the keys of a measure from a map that may also hold `other_keys`.
Measure measure_in(const Node& map, std::vector<std::string_view> other_keys) {
  other_keys.insert(other_keys.end(), {"value", "where", "max_loss", "over", "minus"});
  map.expect_keys(other_keys);
  Measure measure{map.texts_of(map.at("value").key), filter_in(map), {}, {}};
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
    measure.comparison = {
        over != nullptr ? Comparison::Kind::Ratio : Comparison::Kind::Difference,
        other->find("value") != nullptr ? other->texts_of("value") : measure.quantities,
        filter_in(*other)};
  }
  return measure;
}

Claim read_claim(const Node& map) {
  std::vector<std::string_view> keys{"name", "paper",  "tolerance",    "at_least", "or_within_2x",
                                     "role", "expect", "expect_quick", "note"};
  Claim claim;
  claim.mean_error_of = map.text_of("mean_error_of");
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
  claim.margin = {number_of(tolerance), tolerance.text.ends_with('%'),
                  field_of<bool>(map, "at_least"), field_of<bool>(map, "or_within_2x")};
  if (claim.margin.relative && claim.paper == 0) {
    throw InputError(tolerance.where, "a tolerance in % needs a paper's value other than 0");
  }
  claim.role = field_of(map, "role", claim.role);
  claim.expected = field_of(map, "expect", claim.expected);
  claim.expected_quick = field_of(map, "expect_quick", claim.expected);
  claim.note = map.text_of("note");
  claim.sensitivity = field_of<bool>(map, "sensitivity");
  return claim;
}

report::Axis axis_in(const Node& map) {
  map.expect_keys({"title", "unit", "logarithmic"});
  return {map.at("title").as_text(), map.text_of("unit"), field_of<bool>(map, "logarithmic")};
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
  panel.claims = map.text_of("claims");
  if (panel.claims.empty()) {
    panel.measure = measure_in(map, {"title", "x", "y", "against", "curves"});
    panel.setting = map.at("against").as_text();
    panel.curves = map.list_of(map.at("curves").key, curve_in);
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
  return {map.at("title").as_text(), map.text_of("text"),
          map.list_of(map.at("panels").key, panel_in)};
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
  paper.boundary = field_of(root, "energy", paper.boundary);
  for (const Node& map : entries_at(root, "experiments")) {
    map.expect_keys({"study", "quick"});
    paper.experiments.push_back(
        {map.key, (file.parent_path() / map.at("study").as_text()).lexically_normal(),
         map.texts_of("quick")});
  }
  std::set<std::string> taken;
  for (const Node& map : root.at("claims").items()) {
    const Claim& claim = paper.claims.emplace_back(read_claim(map));
    if (!taken.insert(claim.name).second) {
      throw InputError(map.where, fmt::format("two claims are named {}", claim.name));
    }
  }
  paper.fitted_keys = root.texts_of("fit");
  paper.figures = root.list_of("figures", figure_in);
  return paper;
}

std::vector<Paper> read_papers(const std::filesystem::path& folder,
                               const std::vector<std::string>& wanted) {
  const std::vector<std::string> stems = preset_names(folder);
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

}  // namespace hdsim::reproduce
