#include "lessons/Lesson.h"

#include "input/Pipelines.h"
#include "trace/Text.h"

#include <nlohmann/json.hpp>

namespace irscope::lessons {
namespace {

using Json = nlohmann::json;

constexpr int kDeepest = 16;

std::vector<std::string> wordsOf(const Json &json) {
  std::vector<std::string> words;
  for (const Json &item : json.is_array() ? json : Json::array({json}))
    words.push_back(item.is_string() ? item.get<std::string>() : item.dump());
  return words;
}

/// Long texts may be arrays of lines.
std::string textOf(const Json &object, const char *key) {
  return object.contains(key) ? joined(wordsOf(object.at(key)), "\n") : "";
}

std::vector<Claim> claimsOf(const Json &object, const char *key) {
  std::vector<Claim> claims;
  for (const Json &claim : object.value(key, Json::array()))
    for (const auto &[kind, value] : claim.items())
      claims.push_back({kind, wordsOf(value)});
  return claims;
}

Stop stopOf(const Json &json) {
  const Json &at = json.at("at");
  Stop stop{at.is_string()
                ? Anchor{at}
                : Anchor{"", textOf(at, "kind"), textOf(at, "name"), textOf(at, "function"),
                         textOf(at, "title"), at.value("nth", 1U)},
            json.at("title"),
            textOf(json, "text"),
            textOf(json, "panel"),
            textOf(json, "select"),
            claimsOf(json, "claims")};
  for (const Json &choice : json.value("choices", Json::array()))
    stop.choices.push_back({choice.at("text"), choice.at("says")});
  return stop;
}

Lesson lessonOf(const Json &json) {
  Lesson lesson{json.at("title"), textOf(json, "summary"), json.at("input"),
                json.value("pipeline", std::string(input::presets().front().pipeline))};
  if (lesson.inputFile.find('/') != std::string::npos)
    throw LessonError("the lesson's input must be a file in the lesson's own folder");
  for (const Json &stop : json.at("stops"))
    lesson.stops.push_back(stopOf(stop));
  if (json.contains("exercise")) {
    const Json &exercise = json.at("exercise");
    lesson.exercise = {textOf(exercise, "text"),
                       exercise.value("edits", decltype(Exercise::edits)()),
                       textOf(exercise, "pipeline"), claimsOf(exercise, "goal")};
  }
  return lesson;
}

} // namespace

Lesson parseLesson(std::string_view json) {
  const auto limitDepth = [](int depth, Json::parse_event_t, Json &) {
    if (depth > kDeepest)
      throw LessonError("this is not a lesson: it nests too deeply");
    return true;
  };
  try {
    return lessonOf(Json::parse(json, limitDepth));
  } catch (const Json::exception &error) {
    const std::string_view cause = error.what();
    throw LessonError(concat("this is not a lesson: ", cause.substr(cause.find("] ") + 2)));
  }
}

} // namespace irscope::lessons
