#include "explain/verdicts/Outputs.h"

#include "explain/playback/ExecutedOps.h"
#include "support/Text.h"

namespace irscope::explain {

namespace {

std::string nameOfWhole(const Output &output) {
  using enum Output::Kind;
  switch (output.kind) {
  case Result:
    return concat("result ", output.index);
  case ResultInArgument:
    return concat("result ", output.index, ", now left in argument ", output.within, ',');
  case Argument:
    return concat("what is left in argument ", output.index);
  case ReadOnlyArgument:
    return concat("argument ", output.index, ", which is not writable,");
  case Global:
    return concat("what is left in the global @", output.name);
  case Call:
    return concat("call ", output.index + 1, " to a function with no body");
  case CallArgument:
    return concat("argument ", output.index, " of call ", output.within + 1, ", to @", output.name,
                  ',');
  case PrintedLine:
    return concat(output.within > 1 ? concat("number ", output.within, " of ")
                  : output.within   ? "the number on "
                                    : "",
                  "printed line ", output.index);
  case Operand:
    return concat("operand ", output.index, " of ", output.name);
  case Ending:
    break;
  }
  return "the end of the run";
}

} // namespace

std::string nameOf(const Output &output) {
  return concat(output.part == Output::Part::Shape  ? "the shape of "
                : output.part == Output::Part::Size ? "the size of "
                : output.element.empty() ? ""
                                         : concat("element ", listText(output.element), " of "),
                nameOfWhole(output));
}

std::string valueText(const Number &number) {
  return number.kind == Number::Kind::Undefined ? "undefined" : toText(number);
}

std::string lineText(const std::optional<std::string> &line) {
  constexpr size_t kLongest = 60;
  return line ? concat('"', line->substr(0, kLongest), line->size() > kLongest ? "…" : "", '"')
              : "missing";
}

std::string calleeText(std::string_view callee) {
  return callee.empty() ? "none" : concat('@', callee);
}

std::string endingText(bool isAborted) { return isAborted ? "a failed assertion" : "a return"; }

} // namespace irscope::explain
