#pragma once

#include <set>
#include <span>
#include <string_view>
#include <vector>

namespace irscope::explain {

/// A word of the field, explained for someone who knows C.
struct Term {
  std::string_view name;
  /// Other spellings, each followed by '|'. Plurals in "s" need none.
  std::string_view spellings;
  std::string_view meaning;
};

/// In alphabetical order.
std::span<const Term> glossary();
/// Null if there is no such term.
const Term *termNamed(std::string_view name);

struct TermUse {
  const Term *term = nullptr;
  size_t start = 0;
  size_t length = 0;
};

/// Finds each term once, over all the pieces of one text.
class TermFinder {
public:
  /// The terms that stand as words of their own in `prose` and were not found before, in order.
  std::vector<TermUse> find(std::string_view prose);

private:
  std::set<const Term *> found_;
};

} // namespace irscope::explain
