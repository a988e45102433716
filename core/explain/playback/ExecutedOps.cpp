#include "explain/playback/ExecutedOps.h"

#include "analysis/memory/AllocationSites.h"
#include "analysis/memory/Sizes.h"
#include "analysis/playback/Iterations.h"
#include "analysis/playback/Scene.h"
#include "explain/playback/Picture.h"
#include "support/Text.h"

#include <charconv>

namespace irscope::explain {
namespace {

using namespace analysis;
using Pieces = std::vector<Sentence::Piece>;

class Captioner {
public:
  Captioner(const Snapshot &ir, const Playback &playback, MomentIndex index)
      : ir_(ir), playback_(playback), index_(index), moment_(playback.moments[index]),
        op_(moment_.op), name_(ir.trace()) {}

  [[nodiscard]] Sentence caption() const;

private:
  [[nodiscard]] Sentence subject() const { return Sentence() << name_.name(op_) << " "; }
  [[nodiscard]] const Binding *held(ValueId value) const {
    return bindingOf(playback_, value, index_);
  }
  /// With the value of a number, as in "%i = 2".
  [[nodiscard]] Sentence::Piece named(ValueId value) const;
  [[nodiscard]] Pieces operands() const;
  [[nodiscard]] Pieces results() const;
  [[nodiscard]] Sentence entered() const;
  [[nodiscard]] Sentence left() const;
  [[nodiscard]] Sentence ran() const;
  [[nodiscard]] Sentence gave(const Binding &result) const;
  [[nodiscard]] Sentence freed() const;
  [[nodiscard]] Sentence accesses() const;
  [[nodiscard]] Sentence oneCell(const MemoryAccess &touch) const;

  const Snapshot &ir_;
  const Playback &playback_;
  MomentIndex index_;
  const ExecutedOp &moment_;
  OpId op_;
  Namer name_;
};

Sentence::Piece Captioner::named(ValueId value) const {
  Sentence::Piece piece = name_(value);
  if (const Binding *binding = held(value); binding && binding->store == kNoBuffer)
    piece.text += " = " + shortText(binding->number);
  return piece;
}

Pieces Captioner::operands() const {
  Pieces pieces;
  for (const ReferenceRow &operand : ir_.version(op_).operands)
    pieces.push_back(named(ValueId{operand.id}));
  return pieces;
}

Pieces Captioner::results() const {
  Pieces pieces;
  for (uint32_t index = 0; index < ir_.trace().op(op_).resultCount; ++index)
    pieces.push_back(named(ir_.trace().result(op_, index)));
  return pieces;
}

Sentence Captioner::entered() const {
  if (ir_.is(op_, FormFlag::Function)) {
    Sentence sentence = Sentence() << name_.symbol(op_);
    const auto isBuffer = [&](const ArgumentRow &each) { return ir_.isBuffer(each.value); };
    if (index_ == 0)
      return sentence << " begins. Nothing has run yet.";
    return sentence
           << (std::ranges::any_of(ir_.arguments(ir_.entry(op_, 0)), isBuffer)
                   ? " is called. It gets the caller’s buffers under new names, not copies."
                   : " is called.");
  }
  if (moment_.point.empty())
    return subject() << (ir_.is(op_, FormFlag::Conditional) ? "takes a branch."
                                                            : "enters its body.");
  if (!ir_.is(op_, FormFlag::Loop)) {
    Sentence sentence = subject() << "is at the point " << literal(listText(moment_.point)) << ".";
    return playback_.accessesAt(index_).empty() ? sentence : sentence << " It " << accesses();
  }
  Pieces counters;
  for (uint32_t index = 0; index < moment_.point.size(); ++index)
    counters.push_back(named(ir_.argument(ir_.entry(op_, 0), index)));
  return subject() << "begins the iteration with " << listed(counters) << ".";
}

Sentence Captioner::left() const {
  Sentence sentence = ir_.is(op_, FormFlag::Call) ? Sentence("The call ") : subject();
  sentence << "is over";
  if (const Pieces given = results(); !given.empty())
    sentence << ", and gives " << listed(given);
  sentence << ".";
  if (moment_.unseen)
    sentence << " Its last " << counted(moment_.unseen, "iteration") << " ran unseen.";
  return sentence;
}

Sentence Captioner::oneCell(const MemoryAccess &touch) const {
  const int64_t cell = touch.cells.offset;
  const Binding *name = analysis::nameOf(ir_, playback_, touch);
  const Sentence place = name ? elementName(ir_.trace(), *name, cell) : Sentence("a cell");
  const Number *now = valueAt(playback_, touch.store, cell, index_);
  const Number *before = index_ ? valueAt(playback_, touch.store, cell, index_ - 1) : nullptr;
  const auto isKnown = [](const Number *each) {
    return each && each->kind != Number::Kind::Undefined;
  };
  if (!touch.writes && !isKnown(now))
    return Sentence("reads ") << place << (now ? ", which holds no value yet" : "");
  if (!touch.writes)
    return Sentence("reads ") << literal(shortText(*now)) << " from " << place;
  Sentence sentence("writes ");
  if (now)
    sentence << literal(shortText(*now)) << " to ";
  sentence << place;
  if (isKnown(before) && playback_.stores[touch.store].isBuffer())
    sentence << ", over the " << literal(shortText(*before));
  return sentence;
}

/// "reads %a and %b, and writes %c."
Sentence Captioner::accesses() const {
  constexpr size_t kMostSpelledOut = 3;
  const std::span<const MemoryAccess> touches = playback_.accessesAt(index_);
  Sentence sentence;
  if (touches.size() <= kMostSpelledOut &&
      std::ranges::all_of(touches,
                          [](const MemoryAccess &each) { return each.cells.count() == 1; })) {
    for (const MemoryAccess &touch : touches)
      sentence << (sentence.empty() ? "" : " and ") << oneCell(touch);
    return sentence << ".";
  }
  for (const bool writes : {false, true}) {
    Pieces names;
    for (const MemoryAccess &touch : touches) {
      const Binding *name =
          touch.writes == writes ? analysis::nameOf(ir_, playback_, touch) : nullptr;
      if (name && std::ranges::count(names, Target(name->value), &Sentence::Piece::target) == 0)
        names.push_back(name_(name->value));
    }
    if (!names.empty())
      sentence << (sentence.empty() ? "" : ", and ") << (writes ? "writes " : "reads ")
               << listed(names);
  }
  return (sentence.empty() ? Sentence("runs") : sentence) << ".";
}

/// For an op whose first result has cells.
Sentence Captioner::gave(const Binding &result) const {
  const PlaybackBuffer &store = playback_.stores[result.store];
  const Sentence::Piece given = name_(result.value);
  const Binding *source = nullptr;
  for (const ReferenceRow &operand : ir_.version(op_).operands)
    if (const Binding *each = held(ValueId{operand.id});
        !source && each && each->store == result.store)
      source = each;
  if (source && source->cells != result.cells)
    return subject() << "makes " << given << ", a view of the cells of " << name_(source->value)
                     << ". Nothing moves.";
  if (source)
    return subject() << "gives the cells of " << name_(source->value) << " the name " << given
                     << (ir_.typeId(source->value) == ir_.typeId(result.value)
                             ? ""
                             : " and another type")
                     << ". Nothing moves.";
  if (store.kind == PlaybackBuffer::Kind::Heap || store.kind == PlaybackBuffer::Kind::Stack)
    return subject() << "makes " << given << ", a new buffer of " << bytesText(store.bytes)
                     << (playback_.accessesAt(index_).empty() ? ". Nothing is written in it yet."
                                                              : ", and fills it.");
  if (store.kind == PlaybackBuffer::Kind::Constant || store.kind == PlaybackBuffer::Kind::Global)
    return subject() << "gives " << given << ", which points at a global"
                     << (store.kind == PlaybackBuffer::Kind::Constant ? " that may not be written."
                                                                      : ".");
  if (store.isBuffer())
    return subject() << "gives " << given << ", a buffer that no op here allocated.";
  const char *noun = store.kind == PlaybackBuffer::Kind::Vector ? "vector" : "tensor";
  Sentence sentence = subject() << "makes " << given << ", a new " << noun << ".";
  Pieces kept;
  for (const ReferenceRow &operand : ir_.version(op_).operands)
    if (const Binding *each = held(ValueId{operand.id});
        each && each->store != kNoBuffer && ir_.type(each->value).kind == TypeKind::Tensor &&
        std::ranges::count(kept, Target(each->value), &Sentence::Piece::target) == 0)
      kept.push_back(name_(each->value));
  if (!kept.empty())
    sentence << " " << listed(kept)
             << (kept.size() == 1 ? " stays as it is." : " stay as they are.");
  return sentence;
}

Sentence Captioner::freed() const {
  Pieces names;
  for (const PlaybackBuffer &store : playback_.stores)
    if (store.freed == index_ && store.kind != PlaybackBuffer::Kind::Stack)
      names.push_back(name_(store.firstName));
  if (names.empty())
    return subject() << "frees nothing this time.";
  return subject() << "frees " << listed(names) << ". Those cells may not be used again.";
}

Sentence Captioner::ran() const {
  const Binding *result = held(ir_.trace().result(op_, 0));
  const bool touches = !playback_.accessesAt(index_).empty();
  if (op_ == playback_.request.whatIf.op && result &&
      playback_.request.whatIf.kind == WhatIf::Kind::Hoisted)
    return Sentence() << name_(result->value) << " is allocated once, before the loop.";
  if (op_ == playback_.request.whatIf.op)
    return Sentence("Nothing is copied: both names are one buffer.");
  if (const std::optional<Scene::Copy> copy = sceneAt(ir_, playback_, index_).copy) {
    const Transfer transfer = transferOf(ir_, op_);
    return subject() << "copies " << counted(copy->cells.count(), "cell") << " from "
                     << name_(transfer.source) << " to " << name_(transfer.target) << ".";
  }
  if (ir_.is(op_, FormFlag::Frees) && !ir_.is(op_, FormFlag::Allocates))
    return freed();
  if (ir_.is(op_, FormFlag::Call)) {
    Sentence sentence = Sentence() << name_.symbol(op_) << " has no body here.";
    if (touches)
      sentence << " The picture assumes that it " << accesses();
    return result ? sentence << " What it returns is made up." : sentence;
  }
  if (ir_.is(op_, FormFlag::Terminator) && !touches) {
    const Pieces given = operands();
    if (ir_.is(ir_.parent(op_), FormFlag::Function) && ir_.version(op_).successors.empty())
      return Sentence() << name_.symbol(ir_.parent(op_)) << " returns" << (given.empty() ? "" : " ")
                        << listed(given) << ".";
    return given.empty() ? subject() << "goes on."
                         : subject() << "hands on " << listed(given) << ".";
  }
  if (result && result->store != kNoBuffer)
    return gave(*result);
  if (touches)
    return subject() << accesses();
  if (ir_.is(op_, FormFlag::Loop))
    return subject() << "has no iteration to run.";
  return result ? subject() << "gives " << listed(results()) << "." : subject() << "runs.";
}

Sentence Captioner::caption() const {
  const bool isLast = index_ + 1 == playback_.moments.size();
  if (moment_.kind == ExecutedOp::Kind::Ended)
    return Sentence("The picture is full. ")
           << (playback_.returned ? "The rest of the program ran unseen." : playback_.message);
  if (isLast && !playback_.returned)
    return Sentence(playback_.message);
  if (const std::optional<Collision> collision = collisionAt(ir_, playback_, index_))
    return explanationOf(ir_, playback_, *collision);
  if (const uint32_t earlier = index_ ? playback_.moments[index_ - 1].faults : 0;
      moment_.faults > earlier)
    return Sentence(playback_.faults[earlier].explanation);
  return moment_.kind == ExecutedOp::Kind::Entered ? entered()
         : moment_.kind == ExecutedOp::Kind::Left  ? left()
                                                   : ran();
}

} // namespace

Sentence captionOf(const Snapshot &ir, const Playback &playback, MomentIndex moment) {
  return Captioner(ir, playback, moment).caption();
}

Sentence elementName(const Trace &trace, const Binding &name, int64_t cell) {
  Sentence::Piece piece = Namer(trace)(name.value);
  if (const auto index = indexIn(name.cells, cell))
    piece.text += listText(*index);
  return Sentence() << std::move(piece);
}

std::string listText(const std::vector<int64_t> &numbers) {
  return concat(
      '[', joined(numbers | std::views::transform([](int64_t each) { return concat(each); }), ", "),
      ']');
}

std::string layoutText(const CellRange &cells) {
  return concat("offset ", cells.offset, ", sizes ", listText(cells.sizes), ", strides ",
                listText(cells.strides));
}

std::string shortText(const Number &number) {
  constexpr size_t kLongest = 6;
  const auto rounded = [](double real) {
    std::array<char, 32> text{};
    std::string digits(text.data(), std::to_chars(text.data(), text.data() + text.size(), real,
                                                  std::chars_format::general, 3)
                                        .ptr);
    for (const std::string_view padding : {"e+0", "e+", "e-0"})
      if (const size_t at = digits.find(padding); at != std::string::npos)
        digits.replace(at, padding.size(), padding[1] == '-' ? "e-" : "e");
    return digits;
  };
  std::string full = toText(number);
  if (full.size() <= kLongest)
    return full;
  if (number.kind == Number::Kind::Complex)
    return concat(rounded(number.real), number.imaginary < 0 ? "" : "+", rounded(number.imaginary),
                  'i');
  if (number.kind == Number::Kind::Unsigned)
    return rounded(static_cast<double>(static_cast<uint64_t>(number.integer)));
  return rounded(number.kind == Number::Kind::Signed ? static_cast<double>(number.integer)
                                                     : number.real);
}

} // namespace irscope::explain
