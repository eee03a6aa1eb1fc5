#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "keys/codec.hpp"
#include "keys/key_index.hpp"
#include "study/keys/point.hpp"
#include "study/keys/stage.hpp"

namespace hdsim::study {

using Predicate = bool (*)(const Point&);

/// When a key takes effect.
struct Proviso {
  Predicate holds;
  std::string_view text;  ///< Completes "It applies only ...".
  /// Whether a condition decides it. A choice is part of the design even where it is then idle.
  bool hangs_on_conditions = false;
};

/// A row of the key table: all that the parser, the schema, the manual and the fingerprints know of
/// one key. The methods that return `Key&` fill the row in.
struct Key : KeySpec {
  struct Effect {
    Stage stage;
    Predicate when = nullptr;  ///< Null for always.
  };

  std::string help;
  std::string default_text;
  std::function<Value(const Point&)> read;
  std::function<void(Point&, const Value&)> write;
  std::vector<Proviso> provisos;
  std::vector<Effect> effects;
  /// What stands for the value in a fingerprint, where that is not its text.
  std::string (*identity)(const Point&) = nullptr;
  /// Runs once all of a point's settings are in, for a key whose value follows from other keys'.
  /// The second argument says whether the study gives this one.
  void (*imply)(Point&, bool) = nullptr;
  bool is_hardware = false;  ///< It has no default: a preset gives it.
  /// The world sets it, not the designer: a design must meet the goal at each value that is swept.
  bool is_condition = false;

  [[nodiscard]] bool applies(const Point& point) const;
  /// Whether its value tells this point from others of a sweep.
  [[nodiscard]] bool names(const Point& point) const;

  Key& unit(std::string_view unit);
  Key& range(double low, double high);
  Key& at_least(double low) { return range(low, type.high); }
  Key& volts() { return unit("V").range(0, max_supply_v); }
  Key& positive();
  /// Accepts a word for one value of the field; by default, for an empty or unset one.
  Key& word(std::string_view word, const Value& meaning = {});
  /// Its value names a file in this folder of configs.
  Key& preset(std::string_view folder);
  Key& when(Proviso proviso);
  /// The first stage that the key changes, in place of its section's.
  Key& affects(Stage stage, Predicate when = nullptr);
  Key& also_affects(Stage stage, Predicate when = nullptr);
  Key& affects_no_stage();
  /// Runs after the key is set.
  Key& then(void (*action)(Point&));
  Key& implied(void (*action)(Point& point, bool is_given));
  /// A preset need not give it.
  Key& optional();
  Key& condition();
};

/// A demand on several keys together.
struct Rule {
  std::vector<std::string_view> keys;  ///< An error points at the first of them that the user set.
  std::function<std::string(const Point&)> complaint;  ///< Empty if the point meets the demand.
};

struct KeyTable {
  KeyTable();
  KeyTable(const KeyTable&) = delete;

  /// The row of a key of `index`.
  [[nodiscard]] const Key& operator[](const KeySpec* key) const { return keys[key->position]; }
  [[nodiscard]] const Key* find(std::string_view name) const { return &(*this)[index.find(name)]; }

  std::deque<Key> keys;
  std::vector<Rule> rules;
  KeyIndex index{{"name", "description", "sweep", "sweep.cases"}, "docs/study-keys.md"};
};

/// Binds keys to the fields of one struct within a Point. Its keys inherit its name, stage and
/// provisos.
template <typename Struct>
class Section {
 public:
  Section(KeyTable& table, Key common, std::function<Struct&(Point&)> edit,
          std::function<const Struct&(const Point&)> view)
      : table_(&table),
        common_(std::move(common)),
        edit_(std::move(edit)),
        view_(std::move(view)) {}

  /// The section of a member. With an empty name, its keys join this section's.
  template <typename Member>
  [[nodiscard]] Section<Member> section(std::string_view name, Member Struct::*member) const {
    return {*table_, named(name).common_,
            [edit = edit_, member](Point& point) -> Member& { return edit(point).*member; },
            [view = view_, member](const Point& point) -> const Member& {
              return view(point).*member;
            }};
  }

  /// The same struct, with its keys one level down.
  [[nodiscard]] Section named(std::string_view name) const {
    Section copy = *this;
    copy.common_.name += name.empty() ? "" : std::string(name) + ".";
    return copy;
  }

  [[nodiscard]] Section affects(Stage stage) const {
    Section copy = *this;
    copy.common_.affects(stage);
    return copy;
  }

  [[nodiscard]] Section also_affects(Stage stage, Predicate when) const {
    Section copy = *this;
    copy.common_.also_affects(stage, when);
    return copy;
  }

  [[nodiscard]] Section when(Proviso proviso) const {
    Section copy = *this;
    copy.common_.when(proviso);
    return copy;
  }

  /// Its keys have no defaults, and a preset must give each that applies.
  [[nodiscard]] Section hardware() const {
    Section copy = *this;
    copy.common_.is_hardware = true;
    return copy;
  }

  [[nodiscard]] Section conditions() const {
    Section copy = *this;
    copy.common_.condition();
    return copy;
  }

  /// The field's type gives the key's, and its initial value the default.
  template <typename Field>
  Key& add(std::string_view name, Field Struct::*field, std::string_view help) const {
    Key key = common_;
    key.name += name;
    key.help = help;
    key.type = Codec<Field>::type();
    key.read = [view = view_, field](const Point& point) {
      return Codec<Field>::to_value(view(point).*field);
    };
    key.write = [edit = edit_, field](Point& point, const Value& value) {
      edit(point).*field = Codec<Field>::from_value(value);
    };
    return table_->keys.emplace_back(std::move(key));
  }

  void add_rule(std::vector<std::string_view> keys, decltype(Rule::complaint) complaint) const {
    table_->rules.push_back({std::move(keys), std::move(complaint)});
  }
  void forbid(std::vector<std::string_view> keys, const char* complaint, Predicate is_wrong) const {
    add_rule(std::move(keys), [=](const Point& point) { return is_wrong(point) ? complaint : ""; });
  }

 private:
  KeyTable* table_;
  Key common_;
  std::function<Struct&(Point&)> edit_;
  std::function<const Struct&(const Point&)> view_;
};

/// Every key of a study, in the order of the manual.
[[nodiscard]] const KeyTable& key_table();

// The parts of the table, a file each.
void add_dataset_keys(const Section<Point>& study);
void add_model_keys(const Section<Point>& study);
void add_memory_keys(const Section<Point>& study);
void add_platform_keys(const Section<Point>& study);
void add_supply_keys(const Section<Point>& study);
void add_technology_keys(const Section<Point>& study);
void add_curve_keys(const Section<Point>& study);
void add_run_keys(const Section<Point>& study);

}  // namespace hdsim::study
