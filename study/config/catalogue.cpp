#include "study/config/catalogue.hpp"

#include <string>

#include "keys/codec.hpp"
#include "keys/document.hpp"

namespace hdsim::study {
namespace {

datasets::Download read_download(const Node& map) {
  map.expect_keys({"url", "sha256", "md5", "extract"});
  return {map.at("url").as_text(), map.text_of("sha256"), map.text_of("md5"),
          map.texts_of("extract")};
}

datasets::NamedSet read_named_set(const std::filesystem::path& file) {
  const Node root = read_yaml(file);
  root.expect_keys({"title", "licence", "citation", "shape", "folder", "system_folder", "files",
                    "downloads", "obtain"});
  const Node& shape = root.at("shape");
  shape.expect_keys({"features", "classes", "train_samples", "test_samples"});
  const Node& files = root.at("files");
  files.expect_keys({"train", "test", "train_labels", "test_labels", "label", "ignore"});

  return {.name = file.stem().string(),
          .title = root.text_of("title"),
          .licence = root.text_of("licence"),
          .citation = root.text_of("citation"),
          .shape = {.features = field_of<std::size_t>(shape, "features"),
                    .classes = field_of<std::size_t>(shape, "classes"),
                    .train_samples = field_of<std::size_t>(shape, "train_samples"),
                    .test_samples = field_of<std::size_t>(shape, "test_samples")},
          .folder = root.at("folder").as_text(),
          .system_folder = root.text_of("system_folder"),
          .files = {.train = files.at("train").as_text(),
                    .test = files.text_of("test"),
                    .train_labels = files.text_of("train_labels"),
                    .test_labels = files.text_of("test_labels"),
                    .label = files.text_of("label"),
                    .ignore = files.texts_of("ignore")},
          .downloads = root.list_of("downloads", read_download),
          .obtain = root.text_of("obtain")};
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
