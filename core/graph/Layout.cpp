#include "graph/Layout.h"

#include "graph/Dot.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace irscope::graph {
namespace {

std::vector<double> numbersIn(std::string_view text) {
  std::vector<double> numbers;
  for (const char *at = text.begin(); at < text.end(); ++at) {
    double number = 0;
    if (const auto parsed = std::from_chars(at, text.end(), number); parsed.ec == std::errc()) {
      numbers.push_back(number);
      at = parsed.ptr;
    }
  }
  return numbers;
}

/// Graphviz's y grows upwards.
Box boxOf(const std::string &corners) {
  const std::vector<double> at = numbersIn(corners);
  return {{at.at(0), -at.at(3)}, at.at(2) - at.at(0), at.at(3) - at.at(1)};
}

size_t numberOf(const std::string &name) { return static_cast<size_t>(numbersIn(name).at(0)); }

Layout read(const Graph &graph, const nlohmann::json &root) {
  Layout layout{boxOf(root.at("bb"))};
  layout.nodes.resize(graph.nodes.size());
  layout.edges.resize(graph.edges.size());
  layout.clusters.resize(graph.clusters.size());
  for (const nlohmann::json &object : root.value("objects", nlohmann::json::array())) {
    const std::string name = object.at("name");
    if (name.starts_with("cluster")) {
      if (object.contains("bb"))
        layout.clusters.at(numberOf(name)) = boxOf(object.at("bb"));
      continue;
    }
    const auto number = [&](const char *key, size_t index) {
      return numbersIn(object.at(key).get<std::string>()).at(index);
    };
    const double width = number("width", 0) * kPointsPerInch;
    const double height = number("height", 0) * kPointsPerInch;
    layout.nodes.at(numberOf(name)) = {
        {number("pos", 0) - width / 2, -number("pos", 1) - height / 2}, width, height};
  }
  for (const nlohmann::json &edge : root.value("edges", nlohmann::json::array())) {
    // The position is "e,x,y" for the arrow's tip, and then the curve.
    const std::vector<double> at = numbersIn(edge.value("pos", ""));
    Curve &curve = layout.edges.at(numberOf(edge.at("id")));
    for (size_t index = 0; index + 1 < at.size(); index += 2)
      (index ? curve.points.emplace_back() : curve.tip) = {at[index], -at[index + 1]};
  }
  return layout;
}

} // namespace

std::optional<Layout> parseLayout(const Graph &graph, std::string_view json) {
  try {
    return read(graph, nlohmann::json::parse(json));
  } catch (const std::exception &) {
    return std::nullopt;
  }
}

} // namespace irscope::graph
