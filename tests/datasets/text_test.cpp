#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "formats/numeric_table.hpp"
#include "formats/text/numbers.hpp"
#include "tests/datasets/fixtures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hdsim::tests {
namespace {

using Names = std::vector<std::string>;

/// Every table that is checked here holds (-1.5, 0), (0.25, 1275) and (1.05, 2550), of the classes
/// b, a and b. The first feature's step is 0.01 and the second's is 10.
void check_is_the_table(const datasets::Dataset& data) {
  const Matrix<Feature> expected(3, 2, {-128, -128, 47, 0, 127, 127});
  CHECK(data.train.features == expected);
  CHECK(data.test.features == expected);
  CHECK(data.train.labels == std::vector<Label>{1, 0, 1});
  CHECK(data.test.labels == data.train.labels);
  CHECK(data.feature_min == std::vector{-1.5, 0.0});
  CHECK(data.feature_max == std::vector{1.05, 2550.0});
}

constexpr const char* clean_table = "x,z,kind\n-1.5,0,b\n0.25,1275,a\n1.05,2550,b\n";

TEST_CASE("a table reads the same however it was saved") {
  const Members variants{
      {"clean", clean_table},
      {"no header or last line end", "-1.5,0,b\n0.25,1275,a\n1.05,2550,b"},
      {"BOM and CRLF", "\xEF\xBB\xBF-1.5,0,b\r\n0.25,1275,a\r\n1.05,2550,b\r\n"},
      {"CR", "x,z,kind\r-1.5,0,b\r0.25,1275,a\r1.05,2550,b\r"},
      {"CR CR LF", "x,z,kind\r\r\n-1.5,0,b\r\r\n0.25,1275,a\r\r\n1.05,2550,b\r\r\n"},
      {"semicolons and decimal commas", "x;z;kind\n-1,5;0;b\n0,25;1275;a\n1,05;2550;b\n"},
      {"points between thousands", "-1,5;0;b\n0,25;1.275;a\n1,05;2.550,0;b\n"},
      {"commas between thousands", "-1.5,0,b\n0.25,\"1,275\",a\n1.05,\"2,550.0\",b\n"},
      {"spaces between thousands", "-1,5;0;b\n0,25;1 275;a\n1,05;2\u202F550;b\n"},
      {"quoted decimal commas", "\"-1,5\",0,b\n\"0,25\",1275,a\n\"1,05\",2550,b\n"},
      {"tabs and decimal commas", "-1,5\t0\tb\n0,25\t1275\ta\n1,05\t2550\tb\n"},
      {"tabs and labels with spaces",
       "-1.5\t0\tclass 2\n0.25\t1275\tclass 1\n1.05\t2550\tclass 2\n"},
      {"aligned by spaces", "   x     z kind\n-1.5     0 b\n 0.25 1275 a\n 1.05 2550 b \n"},
      {"aligned by tabs", "-1.5\t\t0\t\tb\n0.25\t1275\ta\n1.05\t2550\t\tb\n"},
      {"bars", "x|z|kind\n-1.5|0|b\n0.25|1275|a\n1.05|2550|b\n"},
      {"spaces after commas", "-1.5, 0, 2.\n0.25, 1275, 1.\n1.05, 2550, 2.\n"},
      {"quotes",
       "\"x\",\"z, \"\"raw\"\"\",\"the\nkind\"\n\"-1.5\",\"0\",\"b\"\n0.25,1275,a\n1.05,2550,\" b "
       "\"\n"},
      {"exponents and signs", "\u22121.5E+00,0e0,b\n.25,+1.275e3,a\n105e-2,2.55D+03,b\n"},
      {"percentages", "-150%,0,b\n25 %,1275,a\n105%,2550,b\n"},
      {"empty rows", "\n\nx,z,kind\n,,\n-1.5,0,b\n\n0.25,1275,a\n \n1.05,2550,b\n,,\n\n"},
      {"empty columns", ",x,,z,kind,,\n,-1.5,,0,b,,\n,0.25,,1275,a,,\n,1.05,,2550,b,,\n"},
      {"a named empty column", "x,z,kind,remark\n-1.5,0,b,\n0.25,1275,a,\n1.05,2550,b,\n"},
      {"titles", "Trial 7\nExported,2024\n\nx,z,kind\n-1.5,0,b\n0.25,1275,a\n1.05,2550,b\n"},
      {"a padded title and no header", "Trial 7,,\n-1.5,0,b\n0.25,1275,a\n1.05,2550,b\n"},
      {"Excel's separator line", "sep=;\nx;z;kind\n-1,5;0;b\n0,25;1275;a\n1,05;2550;b\n"},
      {"a row of units", "x,z,kind\nmV,mV,\n-1.5,0,b\n0.25,1275,a\n1.05,2550,b\n"},
      {"dashes for units", "x,z,kind\n-,-,-\n-1.5,0,b\n0.25,1275,a\n1.05,2550,b\n"},
      {"odd blanks in labels", "-1.5,0,b\u00A0c\n0.25,1275,a\n\u200B1.05,2550,\"b \n c\"\n"},
      {"letter case in labels", "-1.5,0,BEE\n0.25,1275,ant\n1.05,2550,bee\n"},
      {"comments", "# x z kind\n-1.5 0 b\n# 9 9 c\n0.25 1275 a\n1.05 2550 b\n"},
      {"a repeated header", "x,z,kind\n-1.5,0,b\nx,z,kind\n0.25,1275,a\n1.05,2550,b\n"},
      {"a note below", "x,z,kind\n-1.5,0,b\n0.25,1275,a\n1.05,2550,b\n\nEnd of report,,\n"},
      {"pandas' index", ",x,z,kind\n7,-1.5,0,b\n3,0.25,1275,a\n5,1.05,2550,b\n"},
      {"R's row names",
       "\"x\" \"z\" \"kind\"\n\"7\" -1.5 0 \"b\"\n\"3\" 0.25 1275 \"a\"\n\"5\" 1.05 2550 \"b\"\n"},
      {"R's row names in words",
       "x,z,kind\nFiat 128,-1.5,0,b\nValiant,0.25,1275,a\nMerc,1.05,2550,b\n"},
      {"scikit-learn's counts", "3,2,a,b\n-1.5,0,1\n0.25,1275,0\n1.05,2550,1\n"},
      {"scikit-learn's counts, as wide as the table",
       "3,2,kinds\n-1.5,0,1\n0.25,1275,0\n1.05,2550,1\n"},
      {"totals below", "x,z,kind\n-1.5,0,2\n0.25,1275,1\n1.05,2550,2\n,,\n-0.2,3825,\n3,3\n"},
      {"a full stop after a label", "-1.5,0,>5\n0.25,1275,<5\n1.05,2550,>5.\n"},
      {"accents, composed and not", "-1.5,0,th\u00E9\n0.25,1275,caf\u00E9\n1.05,2550,THE\u0301\n"},
      {"full-width labels", "-1.5,0,\uFF22\uFF12\n0.25,1275,A1\n1.05,2550,B2\n"},
      {"numbers as names", "900,902,Class\n-1.5,0,2\n0.25,1275,1\n1.05,2550,2\n"},
      {"labels in another script", "-1.5,0,\u732B\n0.25,1275,\u72AC\n1.05,2550,\u732B\n"},
  };
  for (const auto& variant : variants) {
    INFO(variant.first);
    check_is_the_table(load_bytes(variant.second, variant.second));
  }
}

TEST_CASE("the header that pandas gives unnamed columns is not a sample") {
  const std::string text = "0,1,2,3\n5,6,7,0\n8,9,7,1\n";
  CHECK(load_bytes(text, text).feature_min == std::vector{5.0, 6.0, 7.0});
}

TEST_CASE("a row that numbers the columns is not a sample, wherever it is") {
  std::string rows;
  for (int row = 0; row < 10; ++row) {
    rows += row % 2 == 0 ? "0.25,0.5,0\n" : "0.75,0.125,1\n";
  }
  for (const char* top : {"0,1,0\n", "0,1,species\n", "0,0,1\n", "1,2,3\n", "1,2,3\nx,z,kind\n",
                          "x,z,kind\n1,2,3\n"}) {
    CAPTURE(top);
    CHECK(load_bytes(top + rows, rows).sha256 == load_bytes(rows, rows).sha256);
  }
  const std::string binary = "0,1,0\n1,1,1\n0,0,1\n1,0,0\n";
  CHECK(load_bytes(binary + binary + binary, binary).train.labels.size() == 12);
}

TEST_CASE("ARFF's attributes name the columns") {
  const std::string text =
      "% By Ames, Bell, Cole\n@RELATION trial\n@attribute 'the kind' {a,b,c}\n"
      "@ATTRIBUTE\tx\tREAL\n@attribute z numeric\n@DATA\n% Three rows\n"
      "b,-1.5,0\na,0.25,1275\nb,1.05,2550\n%\n";
  const datasets::Dataset data = load_bytes(text, text, with_label("the kind"));
  check_is_the_table(data);
  CHECK(data.feature_names == Names{"x", "z"});
}

TEST_CASE("a number that is another column's name must say which it means") {
  const std::string text = "0,1,2,3\n9,b,-1.5,0\n8,a,0.25,1275\n9,b,1.05,2550\n";
  check_refused([&] { load_bytes(text, text, with_label("1")); }, {"'name 1' or 'number 1'"});
  check_is_the_table(load_bytes(text, text, with_label("name 1", {"number 1"})));
  check_is_the_table(load_bytes(text, text, with_label("number 2", {"0"})));
}

TEST_CASE("the label may be in any column, and others may be ignored") {
  const std::string text = "Who,The Kind,x,z\nAnn,b,-1.5,0\nBo,a,0.25,1275\n,b,1.05,2550\n";
  const datasets::Dataset data = load_bytes(text, text, with_label("the_kind", {"who"}));
  check_is_the_table(data);
  CHECK(data.feature_names == Names{"x", "z"});
  check_is_the_table(load_bytes(text, text, with_label("2", {"1"})));
}

TEST_CASE("a test file's columns are matched by name, or else by position") {
  check_is_the_table(
      load_bytes(clean_table, "Kind;id;Z;x\nb;1;0;-1,5\na;2;1275;0,25\nb;3;2550;1,05\n"));
  check_is_the_table(
      load_bytes(clean_table, "-1.5 0 B\n0.25 1275 A\n1.05 2550 B\n", with_label("kind")));
  check_refused([] { load_bytes(clean_table, "x,w,kind\n1,2,a\n"); },
                {"test.csv:1", "column 2 (\"z\")"});
  for (const char* unlabelled : {"x,z\n1,2\n", "1,2\n"}) {
    check_refused([&] { load_bytes(clean_table, unlabelled); },
                  {"no labels", "dataset.test_labels"});
  }
  check_refused([] { load_bytes(clean_table, "1,2,3,a\n"); },
                {"test.csv:1", "4 columns", "calls for 3"});
}

TEST_CASE("labels are matched by value, and numbered in order of value") {
  const datasets::Dataset data = load_bytes("1,10.\n2,9.\n3,-0\n4,other\n", "1,9\n1,1e1\n1,0.0\n");
  CHECK(data.class_names == Names{"0", "9", "10", "other"});
  CHECK(data.test.labels == std::vector<Label>{1, 2, 0});
}

TEST_CASE("letter case tells letters apart, but not words") {
  CHECK(load_bytes("1,a\n2,A\n3,Dog\n4,dog\n5,dog\n", "").class_names == Names{"A", "a", "dog"});
}

TEST_CASE("a fault in a table is reported with its place and the way out") {
  const auto refused = [](const std::string& rows, const Names& parts) {
    check_refused([&] { load_bytes("x,z,kind\n" + rows, clean_table); }, parts);
  };
  refused("1,2,a\n3,b\n5,6,b\n7,8,a\n", {"train.csv:3", "2 columns", "has 3"});
  refused("1,a\n3,4,b\n5,6,b\n7,8,a\n", {"train.csv:2", "2 columns"});
  refused("1,2,a\n3,4,5,b\n5,6,b\n", {"train.csv:3", "4 columns"});
  refused("1,2,a\nsecond day\n5,6,b\n", {"train.csv:3", "1 column"});
  refused("1,,a\n3,4,b\n", {"train.csv:2", "column 2 (\"z\")", "missing value", "dataset.ignore"});
  refused("?,NaN,a\n3,4,b\n", {"train.csv:2", "column 1", "missing value"});
  refused("1,2,a\n3,inf,b\n", {"train.csv:3", "\"inf\"", "finite"});
  refused("1,red,a\n3,blue,b\n", {"train.csv:2", "\"red\"", "dataset.label"});
  refused("1,2,a\n3,4,\n5,6,b\n", {"train.csv:3", "label is missing"});
  refused("1,2,a\n\n3,4,\n5,6,b\n", {"train.csv:4", "label is missing"});
  refused("1,2,\n3,4,\n", {"train.csv:1", "column 3 (\"kind\") is empty"});
  refused("1,2,a\n3,4,a\n", {"train.csv:2", "single class \"a\""});
  refused("1,2,a\n3,4,c\n", {"test.csv:2", "label \"b\"", "no training sample"});
  refused("1,2,a\n3,4,\"b\n5,6,b\n", {"train.csv:3", "quotation mark"});
  refused("1,\"1,275\",a\n3,4,b\n", {"train.csv:2", "decimals or thousands"});
  refused("1,2,caf\xE9\n3,4,b\n", {"train.csv:2", "CSV UTF-8"});
  refused("", {"train.csv", "no rows of numbers"});
  check_refused([] { load_bytes("+1 2:0.5 3:1\n-1 1:2\n", ""); }, {"train.csv", "LIBSVM"});
  check_refused([] { load_bytes("", ""); }, {"train.csv", "no data"});
  check_refused(
      [] {
        load_bytes(std::string("\xFF\xFE"
                               "1\0,\0",
                               6),
                   "");
      },
      {"CSV UTF-8"});
  check_refused([] { load_bytes(clean_table, "", with_label("sort")); },
                {"train.csv:1", "\"sort\"", "\"kind\""});
}

TEST_CASE("a column of measurements is not taken for labels") {
  std::string text;
  for (int row = 0; row < 30; ++row) {
    text += std::to_string(row % 2) + "," + std::to_string(row) + ".5\n";
  }
  check_refused([&] { load_bytes(text, ""); }, {"column 2", "measurements", "dataset.label"});
}

TEST_CASE("what may have been misunderstood is a warning") {
  const auto warnings = [](const std::string& text) {
    std::string all;
    for (const std::string& warning : load_bytes(text, "").warnings) {
      all += warning;
    }
    return all;
  };
  const std::string rows = "5,1,0\n3,0,1\n4,1,0\n2,0,1\n";
  CHECK(warnings("x,z,kind\n" + rows).empty());
  CHECK(warnings(rows + rows + rows + rows + "56,8,Total\n").find(":17: no other sample") !=
        std::string::npos);
  CHECK(warnings("Trial 7\nx,z,kind\n" + rows).find("skipped line 1") != std::string::npos);
  CHECK(warnings("1,7,a\n2,3,b\n3,7,a\n4,2,b\n5,7,a\n6,3,b\n7,8,a\n8,3,b\n")
            .find("counts the rows") != std::string::npos);
  check_refused([&] { warnings("1,a\n2,b\n3,a\n4,b\n5,a\n6,b\n7,a\n8,b\n"); },
                {"the only feature"});
}

TEST_CASE("only a cell that could be read two ways depends on the file's decimal mark") {
  CHECK(parse_number("1,234", DecimalMark::Comma) == 1.234);
  CHECK(parse_number("1,234", DecimalMark::Point) == 1234);
  CHECK(parse_number("1,234", DecimalMark::Unknown) == std::nullopt);
  CHECK(parse_number("1.234", DecimalMark::Comma) == 1234);
  CHECK(parse_number("1.234", DecimalMark::Unknown) == 1.234);
  for (const DecimalMark mark : {DecimalMark::Unknown, DecimalMark::Point, DecimalMark::Comma}) {
    CHECK(parse_number("0,234", mark) == 0.234);
    CHECK(parse_number("-1.234.567,5", mark) == -1234567.5);
    CHECK(parse_number("1'234.5", mark) == 1234.5);
    CHECK(parse_number("1,5e-3", mark) == 0.0015);
    for (const char* text :
         {"", "-", "+-1", "1,2,3", "1.2.3", "12 34", "1,", "0x10", "1e999", "2024-01-02"}) {
      CAPTURE(text);
      CHECK(parse_number(text, mark) == std::nullopt);
    }
  }
}

NumericTable read_curve(const std::string& text) {
  const ScratchFolder folder;
  return read_numeric_table(read_file(folder.write("curve.csv", text)),
                            {{{"voltage", "vdd"}}, {{"ber"}}, {{"chips"}, false}});
}

TEST_CASE("a numeric table gives the wanted columns, wherever they are") {
  const std::vector<std::vector<double>> expected{{0.5, 0.45}, {1e-7, 2.5e-4}, {}};
  CHECK(read_curve("0.5 1e-7\n0.45 2.5e-4\n").columns == expected);
  const auto table = read_curve("Lot 3\nBER;note;VDD (V)\n1E-07;warm;0,5\n\n2,5E-04;;0,45\n");
  CHECK(table.columns == expected);
  CHECK(table.lines == std::vector<std::size_t>{3, 5});
}

TEST_CASE("a numeric table takes a name said twice, and addresses in hexadecimal") {
  const std::vector<std::vector<double>> expected{{0.5}, {1e-7}, {26}};
  CHECK(read_curve("VDD voltage,ber,chips\n0.5,1e-7,0x01A\n").columns == expected);
  CHECK(read_curve("Voltage (VDD),ber,chips\n0.5,1e-7,0X1a\n").columns == expected);
  check_refused([] { read_curve("vdd,ber,chips\n0.5,1e-7,0x1G\n"); }, {"curve.csv:2", "0x1G"});
}

TEST_CASE("a first or last row with another separator is not passed over as a remark") {
  const std::string rows = "0.5,1e-7\n0.45,1e-5\n0.4,1e-3\n";
  check_refused([&] { read_curve("voltage,ber\n" + rows + "0.35;0.1\n"); },
                {"curve.csv:5", "commas"});
  check_refused([&] { read_curve("voltage,ber\n0.55 1e-9\n" + rows); }, {"curve.csv:2", "commas"});
  CHECK(read_curve("Lot 3\nvoltage,ber\n" + rows + "Table 1\n").lines.size() == 3);
}

TEST_CASE("a numeric table's columns are never guessed") {
  check_refused([] { read_curve("voltage,rate\n1,2\n"); },
                {"curve.csv:1", "named ber", "\"rate\""});
  check_refused([] { read_curve("voltage,vdd,ber\n1,2,3\n"); }, {"column 1", "column 2"});
  check_refused([] { read_curve("voltage,ber\n"); }, {"no rows"});
  check_refused([] { read_curve("1,2,3,4\n"); }, {"no header", "voltage, ber"});
  check_refused([] { read_curve("error rate  supply voltage\n1e-7 0.5\n"); }, {"curve.csv:1"});
}

}  // namespace
}  // namespace hdsim::tests
