#include "study/config/catalogue.hpp"

#include <string>
#include <vector>

#include "study/config/codec.hpp"
#include "study/config/document.hpp"

namespace hdsim::study {
namespace {

std::string text_in(const Node& map, std::string_view key) {
  const Node* node = map.find(key);
  return node == nullptr ? "" : node->as_text();
}

std::vector<Node> items_in(const Node& map, std::string_view key) {
  const Node* node = map.find(key);
  return node == nullptr ? std::vector<Node>{} : node->items();
}

std::vector<std::string> texts_in(const Node& map, std::string_view key) {
  std::vector<std::string> texts;
  for (const Node& item : items_in(map, key)) {
    texts.push_back(item.as_text());
  }
  return texts;
}

std::size_t count_in(const Node& map, std::string_view key) {
  using Count = Codec<std::size_t>;
  const Node* node = map.find(key);
  return node == nullptr ? 0 : Count::from_value(parse_value(*node, Count::type(), key, {}));
}

datasets::NamedSet read_named_set(const std::filesystem::path& file) {
  const Node root = read_yaml(file);
  root.expect_keys({"title", "licence", "citation", "shape", "folder", "system_folder", "files",
                    "downloads", "obtain"});
  const Node& shape = root.at("shape");
  shape.expect_keys({"features", "classes", "train_samples", "test_samples"});
  const Node& files = root.at("files");
  files.expect_keys({"train", "test", "train_labels", "test_labels", "label", "ignore"});

  std::vector<datasets::Download> downloads;
  for (const Node& download : items_in(root, "downloads")) {
    download.expect_keys({"url", "sha256", "md5", "extract"});
    downloads.push_back({.url = download.at("url").as_text(),
                         .sha256 = text_in(download, "sha256"),
                         .md5 = text_in(download, "md5"),
                         .extract = texts_in(download, "extract")});
  }
  return {.name = file.stem().string(),
          .title = text_in(root, "title"),
          .licence = text_in(root, "licence"),
          .citation = text_in(root, "citation"),
          .shape = {.features = count_in(shape, "features"),
                    .classes = count_in(shape, "classes"),
                    .train_samples = count_in(shape, "train_samples"),
                    .test_samples = count_in(shape, "test_samples")},
          .folder = root.at("folder").as_text(),
          .system_folder = text_in(root, "system_folder"),
          .files = {.train = files.at("train").as_text(),
                    .test = text_in(files, "test"),
                    .train_labels = text_in(files, "train_labels"),
                    .test_labels = text_in(files, "test_labels"),
                    .label = text_in(files, "label"),
                    .ignore = texts_in(files, "ignore")},
          .downloads = downloads,
          .obtain = text_in(root, "obtain")};
}

}  // namespace

datasets::Catalogue load_catalogue(const std::filesystem::path& configs) {
  datasets::Catalogue catalogue;
  catalogue.data_folder = datasets::default_data_folder();
  for (const std::string& name : preset_names(configs / "datasets")) {
    catalogue.sets.push_back(read_named_set(configs / "datasets" / (name + ".yaml")));
  }
  return catalogue;
}

}  // namespace hdsim::study
