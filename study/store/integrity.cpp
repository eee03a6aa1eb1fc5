#include "study/store/integrity.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/input_error.hpp"
#include "formats/text/strings.hpp"
#include "study/store/records.hpp"
#include "study/store/tables.hpp"

namespace hdsim::study {
namespace {

using Row = Database::Row;

/// Sorts the rows of a store into the damaged, those that need a damaged one, and the sound.
class Inspection {
 public:
  using Take = std::function<void(const StoreTable&, Row)>;

  /// Hands over each sound row, and returns what is damaged.
  static std::vector<std::string> run(const Database& store, int format, const Take& take_sound) {
    Inspection inspection(store);
    std::vector<std::string> damage;
    for (const StoreTable& table : tables::all) {
      const auto sort = [&](Row row) {
        if (!is_intact(table, row, format)) {
          damage.push_back(fmt::format("row {} of {}", in_quotes(row.front()), table.name));
        } else if (inspection.has_what_it_needs(table, row)) {
          take_sound(table, std::move(row));
        } else if (damage.empty()) {
          damage.push_back(fmt::format("what a row of {} refers to", table.name));
        }
      };
      try {
        store.run(fmt::format("SELECT * FROM {} NOT INDEXED", table.name), {}, sort);
      } catch (const InputError&) {
        damage.push_back(fmt::format("the table {}", table.name));
      }
    }
    return damage;
  }

 private:
  explicit Inspection(const Database& store) : store_(store) {}

  static bool is_intact(const StoreTable& table, Row& row, int format) {
    if (std::ssize(row) != std::ranges::count(table.columns, ',') + (format == 1 ? 1 : 2)) {
      return false;
    }
    return format == 1 ? table.name != tables::records.name || nlohmann::json::accept(row[1])
                       : take_checksum(row);
  }

  [[nodiscard]] bool has(const RunRecords& run) const {
    return std::ranges::all_of(
        std::array{run.model, run.trials, run.platform},
        [&](const std::string& key) { return key.empty() || records_.contains(key); });
  }

  bool has_what_it_needs(const StoreTable& table, const Row& row) {
    if (table.name == tables::records.name || table.name == tables::studies.name) {
      (table.name == tables::records.name ? records_ : studies_).insert(row[0]);
      return true;
    }
    if (table.name == tables::points.name) {
      return studies_.contains(row[0]) && has({row[2], row[3], row[4]});
    }
    return studies_.contains(row[0]) &&
           (table.name == tables::shards.name || has_confirmation(row[2]));
  }

  [[nodiscard]] bool has_confirmation(const std::string& key) const {
    const auto found = store_.run("SELECT json FROM records WHERE key = ?", {key});
    if (!records_.contains(key) || found.empty()) {
      return false;
    }
    const auto record = parse_record<ConfirmationRecord>(found[0][0], store_.file());
    const auto is_there = [this](const RunRecords& run) { return has(run); };
    return std::ranges::all_of(record.fresh, is_there) && std::ranges::all_of(record.own, is_there);
  }

  const Database& store_;
  std::set<std::string> records_;
  std::set<std::string> studies_;
};

/// Its indices show a row that has vanished from a table.
bool has_sound_structure(const Database& store) try {
  return store.run("PRAGMA integrity_check(1)") == std::vector<Row>{Row{"ok"}};
} catch (const InputError&) {
  return false;
}

}  // namespace

std::vector<std::string> find_damage(const Database& store, int format) {
  store.run("BEGIN");  // Another hdsim may be adding to it.
  std::vector<std::string> damage =
      Inspection::run(store, format, [](const StoreTable& /*table*/, const Row& /*row*/) {});
  if (damage.empty() && !has_sound_structure(store)) {
    damage.emplace_back("its structure");
  }
  if (damage.empty()) {
    store.run("COMMIT");
  }
  return damage;
}

std::filesystem::path rewrite_store(const Database& store, int format) {
  const std::filesystem::path draft = store.file().string() + ".part";
  std::filesystem::remove(draft);
  {
    const Database sound(draft);
    prepare_tables(sound);
    sound.transact([&] {
      Inspection::run(store, format, [&](const StoreTable& table, Row row) {
        put_row(sound, table, std::move(row));
      });
    });
  }
  std::filesystem::path kept;
  for (int number = 1; kept.empty() || exists(kept); ++number) {
    kept = fmt::format("{}.old{}", store.file().string(), number);
  }
  copy_file(store.file(), kept);
  rename(draft, store.file());
  return kept;
}

}  // namespace hdsim::study
