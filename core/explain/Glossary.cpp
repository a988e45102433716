#include "explain/Glossary.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace irscope::explain {
namespace {

constexpr auto kTerms = std::to_array<Term>({
    {"alias set", "alias|aliases|aliasing|",
     "Names that may refer to the same memory, like two pointers into one array. A write through "
     "one of them can change what the others read."},
    {"allocation", "",
     "Getting a new buffer, as malloc does. It takes time, and its cells hold nothing useful until "
     "they are written."},
    {"analysis", "One-Shot Analysis|",
     "The first half of bufferization. It changes no code: for each tensor operand it decides "
     "whether the op may use that tensor's own buffer."},
    {"block", "",
     "A list of ops that run from top to bottom. It may have arguments, such as a loop's counter."},
    {"buffer", "",
     "A piece of memory that holds the elements of an array, and can be overwritten."},
    {"bufferization", "bufferize|bufferized|One-Shot Bufferize|",
     "The pass that gives every tensor a buffer to live in. It reuses buffers where that is safe, "
     "and copies where it is not."},
    {"canonicalization", "canonicalize|",
     "A pass that applies small simplifications, over and over, until none is left to apply."},
    {"cast", "",
     "An op that gives the same buffer under another type. Like a pointer cast in C, it moves no "
     "data."},
    {"conflict", "read-after-write|",
     "Three ops that cannot share one buffer: one defines some contents, a second would overwrite "
     "them, and a third still has to read them. A copy resolves it."},
    {"contiguous", "",
     "With the elements next to each other in memory, row after row, as in a C array."},
    {"copy", "copies|",
     "Writing all elements of one buffer into another, as memcpy does. Later writes to the one "
     "then leave the other alone."},
    {"deallocation", "",
     "Giving a buffer back, as free does. It must happen once, and after the buffer's last use."},
    {"destination", "destination-passing style|",
     "The operand whose buffer an op's result may take over. It is like the output pointer that a "
     "C function is handed."},
    {"dialect", "",
     "A family of ops and types. Its name stands before the dot in the name of each of its ops."},
    {"dominate", "dominating|dominance|",
     "One place in a program dominates another if it has always run by the time the other is "
     "reached. A value can be used only where its definition dominates."},
    {"fold", "folding|folded|",
     "To replace an op by a value that already exists or by a constant, as x + 0 is replaced by "
     "x."},
    {"function boundary", "function boundaries|",
     "A function's arguments and results. Caller and callee must agree on their layout, and on who "
     "may write them."},
    {"fusion", "fuse|fused|",
     "Joining two ops or loops into one, so that the array between them is never stored."},
    {"hoisting", "hoist|hoisted|",
     "Moving an op up, out of a loop or a branch. A hoisted allocation happens once, and all "
     "iterations share its buffer."},
    {"in place", "in-place|",
     "Using the operand's own buffer, so that nothing is allocated or copied. If the op writes, "
     "the old contents are gone."},
    {"indexing map", "affine map|",
     "A formula that says which element of an operand is used at each point of a loop nest, as "
     "(i, j) -> (j, i) does for a transpose."},
    {"IR", "", "Intermediate representation: the program in the form that the compiler works on."},
    {"iteration", "", "One run of a loop's body."},
    {"layout", "",
     "The rule that turns indices into a position in memory: an offset, plus each index times its "
     "stride. The identity layout is that of a C array."},
    {"leak", "", "A buffer that is allocated and never freed, though nothing can use it any more."},
    {"loop nest", "", "Loops inside each other, with one for each dimension."},
    {"lowering", "lowered|",
     "Replacing an op by simpler ones that are closer to the machine, such as a matrix product by "
     "three loops."},
    {"materialization", "",
     "A temporary op that turns a tensor into a buffer or back, where code that is bufferized "
     "meets code that is not yet. A pair of them folds to nothing, to a cast or to a copy."},
    {"memref", "",
     "A reference to a buffer: a pointer together with sizes and strides. Two memrefs may point at "
     "the same memory, and a store changes what both see."},
    {"miscompile", "miscompiled|",
     "A bug in the compiler, by which a correct program comes out computing something else."},
    {"op", "",
     "An operation: one statement of the IR. It takes operands, may hold regions, and gives "
     "results."},
    {"operand", "", "A value that an op takes, like an argument of a call."},
    {"out of place", "out-of-place|",
     "Using a new buffer instead of the operand's own. If the old contents are needed there, they "
     "are copied first."},
    {"ownership", "",
     "The duty to free a buffer. At any time exactly one part of the program must have it."},
    {"pass", "passes|", "One trip of the compiler over the program, with one purpose."},
    {"pattern", "",
     "A small rule in a pass: if an op looks like this, rewrite it into that. Each use of one is a "
     "step."},
    {"pipeline", "", "The passes that the compiler runs, in their order."},
    {"race", "",
     "Two iterations or threads that may run at the same time use one cell, and one of them writes "
     "it. The result then depends on luck."},
    {"rank", "", "The number of an array's dimensions: 1 for a row, 2 for a matrix."},
    {"reduction", "",
     "A loop that combines many elements into one, such as a sum. Its iterations all update the "
     "same result."},
    {"region", "", "The code in braces that belongs to an op, such as the body of a loop."},
    {"slice", "",
     "A rectangular part of a tensor, given by an offset, a size and a stride in each dimension."},
    {"SSA", "",
     "Static single assignment: each name, such as %x, is given its value once and keeps it."},
    {"stride", "strided|",
     "How many elements apart in memory two neighbours along one dimension are. In int a[3][4], "
     "the strides are 4 and 1."},
    {"subview", "view|",
     "A memref for some of the cells of another, like a pointer into the middle of an array. It "
     "copies nothing, so a write through it changes its parent."},
    {"tensor", "",
     "An array that is a value, like a number: it never changes and has no address. An op that "
     "seems to change one makes a new tensor."},
    {"uninitialized", "",
     "Never written. Reading such a cell gives whatever happened to be in memory."},
    {"use after free", "use-after-free|",
     "Reading or writing a buffer that was already freed. Its memory may belong to something else "
     "by then."},
    {"writable", "",
     "Allowed to be overwritten. A constant is not, nor is an argument that the function has "
     "promised to leave alone."},
});

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

/// A name of the IR, such as `%copy` or `tensor.cast`, is no use of the words in it.
bool startsWord(std::string_view text, size_t at) {
  return at == 0 || (!isWordCharacter(text[at - 1]) &&
                     std::string_view("%@#!.-&").find(text[at - 1]) == std::string_view::npos);
}

bool endsWord(std::string_view rest) {
  const bool goesOn = rest.size() > 1 && std::string_view(".-<").find(rest[0]) != rest.npos &&
                      (isWordCharacter(rest[1]) || rest[1] == '?');
  return rest.empty() || (!isWordCharacter(rest[0]) && !goesOn);
}

/// The length of `spelling` or of its plural at the start of `text`, or 0.
size_t lengthAt(std::string_view text, std::string_view spelling) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  if (!std::ranges::equal(text.substr(0, spelling.size()), spelling, {}, lower, lower))
    return 0;
  const size_t length = spelling.size() + (text.substr(spelling.size()).starts_with('s') ? 1 : 0);
  return endsWord(text.substr(length)) ? length : 0;
}

TermUse longestAt(std::string_view prose, size_t start) {
  TermUse longest{nullptr, start, 0};
  for (const Term &term : kTerms) {
    size_t length = lengthAt(prose.substr(start), term.name);
    for (std::string_view rest = term.spellings; !rest.empty();
         rest.remove_prefix(rest.find('|') + 1))
      length = std::max(length, lengthAt(prose.substr(start), rest.substr(0, rest.find('|'))));
    if (length > longest.length)
      longest = {&term, start, length};
  }
  return longest;
}

} // namespace

std::span<const Term> glossary() { return kTerms; }

const Term *termNamed(std::string_view name) {
  const auto *found = std::ranges::find(kTerms, name, &Term::name);
  return found == kTerms.end() ? nullptr : found;
}

std::vector<TermUse> TermFinder::find(std::string_view prose) {
  std::vector<TermUse> uses;
  for (size_t at = 0; at < prose.size();) {
    const TermUse use = startsWord(prose, at) ? longestAt(prose, at) : TermUse();
    if (use.term && found_.insert(use.term).second)
      uses.push_back(use);
    at += std::max<size_t>(use.length, 1);
  }
  return uses;
}

} // namespace irscope::explain
