#include "lessons/Lesson.h"

#include "input/Pipelines.h"
#include "support/Text.h"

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

std::vector<std::string> listOf(const Json &object, const char *key) {
  return object.contains(key) ? wordsOf(object.at(key)) : std::vector<std::string>();
}

std::vector<LessonClaim> claimsOf(const Json &object, const char *key) {
  std::vector<LessonClaim> claims;
  for (const Json &claim : object.value(key, Json::array()))
    for (const auto &[kind, value] : claim.items())
      claims.push_back({kind, wordsOf(value)});
  return claims;
}

/// Puts `place` in front of what is wrong with the part of the file that `read` reads.
auto within(const std::string &place, const auto &read) {
  try {
    return read();
  } catch (const Json::exception &error) {
    const std::string_view cause = error.what();
    throw LessonError(concat(place, ": ", cause.substr(cause.find("] ") + 2)));
  } catch (const LessonError &error) {
    throw LessonError(concat(place, ": ", error.what()));
  }
}

const Json &required(const Json &object, const char *key) {
  if (!object.contains(key))
    throw LessonError(concat("the key '", key, "' is missing"));
  return object.at(key);
}

/// With no `otherwise`, the key must be there.
template <class Value>
Value valueOf(const Json &object, const char *key, std::optional<Value> otherwise = {}) {
  if (otherwise && !object.contains(key))
    return *otherwise;
  const Json &value = required(object, key);
  return within(concat("the key '", key, '\''), [&] { return value.get<Value>(); });
}

std::string stringOf(const Json &object, const char *key) {
  return valueOf<std::string>(object, key);
}

/// `names` are those of the enumerators after the first, which stands for a missing key.
template <class Enum>
Enum enumOf(const Json &object, const char *key, const std::vector<std::string> &names) {
  if (!object.contains(key))
    return {};
  const auto found = std::ranges::find(names, textOf(object, key));
  if (found == names.end())
    throw LessonError(concat("the key '", key, "' is '", textOf(object, key),
                             "', but must be one of ", joined(names, ", ")));
  return static_cast<Enum>(found - names.begin() + 1);
}

Picture pictureOf(const Json &json, const Json &lesson) {
  if (!json.is_object())
    throw LessonError("the key 'picture' must be an object, such as {}");
  // The lesson's arguments are those of the lesson's function.
  const bool isOwn = json.contains("entry");
  return {textOf(isOwn ? json : lesson, "entry"),
          listOf(isOwn || json.contains("arguments") ? json : lesson, "arguments"),
          textOf(json, "after"), valueOf<uint32_t>(json, "nth", 1), textOf(json, "what_if")};
}

Stop stopOf(const Json &json, const Json &lesson) {
  const Json &at = required(json, "at");
  if (!at.is_string() && !at.is_object())
    throw LessonError("the key 'at' must be a string or an object");
  Stop stop{at.is_string()
                ? Anchor{at}
                : Anchor{"", textOf(at, "kind"), textOf(at, "name"), textOf(at, "function"),
                         textOf(at, "title"), valueOf<uint32_t>(at, "nth", 1)},
            stringOf(json, "title"),
            textOf(json, "text"),
            textOf(json, "panel"),
            textOf(json, "select"),
            claimsOf(json, "claims")};
  for (const Json &each : json.value("choices", Json::array())) {
    const auto own = [&](const char *key) {
      return within(concat("choice ", stop.choices.size() + 1),
                    [&] { return stringOf(each, key); });
    };
    Choice choice{own("text"), claimsOf(each, "claims"), textOf(each, "why")};
    if (each.contains("says") || choice.claims.empty()) {
      choice.claims.push_back({"says", {own("says")}});
      stop.asksAhead = true;
    }
    stop.choices.push_back(std::move(choice));
  }
  stop.code = enumOf<NoteCode>(json, "code", {"input", "step", "both"});
  if (json.contains("picture"))
    stop.picture = pictureOf(json.at("picture"), lesson);
  return stop;
}

Lesson lessonOf(const Json &json) {
  Lesson lesson{
      stringOf(json, "title"), textOf(json, "summary"), stringOf(json, "input"),
      valueOf<std::string>(json, "pipeline", std::string(input::presets().front().pipeline))};
  if (lesson.inputFile.find('/') != std::string::npos)
    throw LessonError("the lesson's input must be a file in the lesson's own folder");
  for (const Json &stop : required(json, "stops")) {
    const std::string title = textOf(stop, "title");
    lesson.stops.push_back(within(
        concat("stop ", lesson.stops.size() + 1, title.empty() ? "" : concat(", '", title, '\'')),
        [&] { return stopOf(stop, json); }));
  }
  if (!json.contains("exercise"))
    return lesson;
  const Json &exercise = json.at("exercise");
  const auto start = valueOf<std::string>(exercise, "start_pipeline", lesson.pipeline);
  const std::string solved = textOf(exercise, "pipeline");
  lesson.exercise = {.text = textOf(exercise, "text"),
                     .hints = listOf(exercise, "hints"),
                     .pipeline = start,
                     .solutionPipeline = solved.empty() ? start : solved,
                     .goal = claimsOf(exercise, "goal"),
                     .sameAs = enumOf<Exercise::SameAs>(exercise, "same_as", {"input", "solution"}),
                     .entry = textOf(json, "entry"),
                     .arguments = listOf(json, "arguments")};
  lesson.edits = valueOf<decltype(Lesson::edits)>(exercise, "edits", decltype(Lesson::edits)());
  return lesson;
}

} // namespace

Lesson parseLesson(std::string_view json) {
  const auto limitDepth = [](int depth, Json::parse_event_t, Json &) {
    if (depth > kDeepest)
      throw LessonError("it nests too deeply");
    return true;
  };
  return lessonOf(within("this is not a lesson", [&] { return Json::parse(json, limitDepth); }));
}

} // namespace irscope::lessons
