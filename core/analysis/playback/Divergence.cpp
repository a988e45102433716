#include "analysis/playback/Divergence.h"

#include "analysis/playback/Scene.h"
#include "analysis/provenance/Lineage.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace irscope::analysis {
namespace {

using Verdict = Divergence::Verdict;

constexpr int64_t kMostCellsCompared = 1024;
constexpr size_t kMostWrongCells = 1 << 14;

/// For each moment of `run`, the one of `other` at which the same op is run for the same time.
std::vector<std::optional<MomentIndex>> counterparts(const Trace &trace, const Playback &run,
                                                     const Playback &other) {
  using Key = std::pair<OpId, ExecutedOp::Kind>;
  std::map<Key, std::vector<MomentIndex>> theirs;
  for (MomentIndex index = 0; index < other.moments.size(); ++index)
    theirs[{other.moments[index].op, other.moments[index].kind}].push_back(index);
  const Snapshot ir(trace, other.request.step);
  std::map<Key, size_t> times;
  std::vector<std::optional<MomentIndex>> found;
  for (const ExecutedOp &moment : run.moments) {
    const size_t time = times[{moment.op, moment.kind}]++;
    Key key{follow(ir, moment.op), moment.kind};
    // The store that ends an iteration of a lowered op stands for the end of that op's body.
    const std::span<const MemoryAccess> touches = run.accessesAt(found.size());
    if (exists(key.first) && key.first != moment.op && exists(ir.entry(key.first, 0)) &&
        touches.size() == 1 && touches[0].writes && touches[0].cells.count() == 1 &&
        !theirs.contains(key))
      key.first = ir.lastOp(ir.entry(key.first, 0));
    const auto own = theirs.find(key);
    const std::span<const MomentIndex> candidates =
        own == theirs.end() ? std::span<const MomentIndex>() : own->second;
    found.push_back(time < candidates.size() ? std::optional(candidates[time]) : std::nullopt);
  }
  return found;
}

/// Passes may round in another order, so a float may be off by a share of its size, or of the
/// usual size of those around it.
struct Leeway {
  double share = 1e-4;
  double usualSize = 0;
};

Leeway leewayFor(const Contents &expected) {
  constexpr double kShareOfShortFloats = 1.0 / 16;
  Leeway leeway;
  if (expected.type.find("f32") == std::string::npos &&
      expected.type.find("f64") == std::string::npos)
    leeway.share = kShareOfShortFloats;
  std::vector<double> sizes;
  for (const Number &number : expected.first)
    if (std::isfinite(number.real))
      sizes.push_back(std::abs(number.real));
  std::ranges::sort(sizes);
  leeway.usualSize = sizes.empty() ? 0 : sizes[sizes.size() / 2];
  return leeway;
}

/// Any value will do for one that was open.
bool agrees(const Number &expected, const Number &got, const Leeway &leeway = {}) {
  const auto isNear = [&](double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b)) ||
           (std::isfinite(a - b) &&
            std::abs(a - b) <=
                leeway.share * std::max({std::abs(a), std::abs(b), leeway.usualSize}));
  };
  return expected.kind == Number::Kind::Undefined ||
         (got.kind != Number::Kind::Undefined && expected.integer == got.integer &&
          isNear(expected.real, got.real) && isNear(expected.imaginary, got.imaginary));
}

std::vector<const MemoryAccess *> readsAt(const Playback &playback, MomentIndex moment) {
  std::vector<const MemoryAccess *> reads;
  for (const MemoryAccess &touch : playback.accessesAt(moment))
    if (!touch.writes)
      reads.push_back(&touch);
  return reads;
}

void compareOnTheWay(const Trace &trace, const Playback &reference, const Playback &run,
                     Divergence &found) {
  CellValues expected(reference);
  CellValues got(run);
  MomentIndex reached = 0;
  const auto same = counterparts(trace, run, reference);
  for (MomentIndex moment = 0; moment < same.size(); ++moment) {
    const MomentIndex theirs = same[moment].value_or(0);
    if (!same[moment] || theirs < reached || found.cells.size() > kMostWrongCells)
      continue;
    expected.advanceUntil(reached = theirs);
    got.advanceUntil(moment);
    const std::vector<const MemoryAccess *> ours = readsAt(run, moment);
    const std::vector<const MemoryAccess *> others = readsAt(reference, theirs);
    for (size_t index = 0; ours.size() == others.size() && index < ours.size(); ++index) {
      const MemoryAccess &read = *ours[index];
      const MemoryAccess &other = *others[index];
      const int64_t count = read.cells.count() == other.cells.count() ? read.cells.count() : 0;
      for (int64_t position = 0; position < std::min(count, kMostCellsCompared); ++position) {
        const int64_t cell = read.cells.cellAt(position);
        const Number *right = expected.at(other.store, other.cells.cellAt(position));
        const Number *is = got.at(read.store, cell);
        if (right && is && !agrees(*right, *is))
          found.cells.push_back({moment, read.store, cell, *right, *is});
      }
    }
    for (const Binding &name : std::ranges::equal_range(run.bindings, moment, {}, &Binding::from))
      if (const Binding *other = bindingOf(reference, name.value, theirs);
          other && name.store == kNoBuffer && !agrees(other->number, name.number))
        found.numbers.insert(&name);
  }
}

/// The positions at which they differ.
std::vector<size_t> differences(const Contents &expected, const Contents &got, bool isSameStep) {
  if (expected.count != got.count)
    return {0};
  const Leeway leeway = isSameStep ? Leeway() : leewayFor(expected);
  std::vector<size_t> positions;
  for (size_t index = 0; index < std::min(expected.first.size(), got.first.size()); ++index)
    if (!agrees(expected.first[index], got.first[index], leeway))
      positions.push_back(index);
  return positions;
}

void compareResults(const Snapshot &ir, const Playback &reference, const Playback &run,
                    Divergence &found) {
  const MomentIndex last = run.moments.size() - 1;
  for (size_t which = 0; which < run.results.size(); ++which) {
    const Contents &expected = reference.results[which];
    const Contents &got = run.results[which];
    found.isPartial |= got.first.size() < got.count;
    const std::vector<size_t> positions =
        differences(expected, got, reference.request.step == run.request.step);
    if (positions.empty())
      continue;
    if (std::exchange(found.verdict, Verdict::WrongResult) != Verdict::WrongResult)
      std::tie(found.which, found.position) = std::pair(which, positions.front());
    const Binding *name = bindingOf(run, ir.operand(run.moments[last].op, which), last);
    if (name && name->store == kNoBuffer)
      found.numbers.insert(name);
    else if (name && expected.count == got.count && std::cmp_equal(name->cells.count(), got.count))
      for (const size_t position : positions)
        found.cells.push_back({last, name->store,
                               name->cells.cellAt(static_cast<int64_t>(position)),
                               expected.first[position], got.first[position]});
  }
}

void compareArguments(const Snapshot &ir, const Playback &reference, const Playback &run,
                      Divergence &found) {
  const size_t count = std::min({reference.arguments.size(), run.arguments.size(),
                                 reference.finalArguments.size(), run.finalArguments.size()});
  // Whoever passes a tensor gives up the buffer that it is in.
  for (size_t which = 0; which < count && found.verdict == Verdict::Same; ++which)
    if (const std::vector<size_t> positions =
            differences(reference.finalArguments[which], run.finalArguments[which],
                        reference.request.step == run.request.step);
        ir.isBuffer(reference.arguments[which].value) && !positions.empty())
      std::tie(found.verdict, found.which, found.position) =
          std::tuple(Verdict::ChangesArgument, which, positions.front());
}

} // namespace

std::vector<MomentIndex> alignedMoments(const Trace &trace, const Playback &clock,
                                        const Playback &other) {
  std::vector<MomentIndex> aligned;
  MomentIndex reached = 0;
  if (&clock == &other) {
    aligned.resize(clock.moments.size());
    std::iota(aligned.begin(), aligned.end(), 0);
    return aligned;
  }
  for (const std::optional<MomentIndex> &same : counterparts(trace, clock, other))
    aligned.push_back(reached = std::max(reached, same.value_or(0)));
  if (aligned.size() > 1 && !other.moments.empty())
    aligned.back() = other.moments.size() - 1;
  return aligned;
}

Divergence divergenceOf(const Trace &trace, const Playback &reference, const Playback &run) {
  Divergence found;
  if (run.moments.empty())
    return found;
  if (reference.request.step == run.request.step)
    compareOnTheWay(trace, reference, run, found);
  if (reference.returned && run.returned && reference.results.size() == run.results.size()) {
    // What is printed may hold addresses, which other steps need not agree on.
    const bool isSameStep = reference.request.step == run.request.step;
    found.verdict = reference.printed == run.printed ? Verdict::Same
                    : isSameStep && run.printed.find("base@") == std::string::npos
                        ? Verdict::WrongPrint
                        : Verdict::Unknown;
    compareResults({trace, run.request.step}, reference, run, found);
    compareArguments({trace, reference.request.step}, reference, run, found);
  }
  if (run.faults.size() > reference.faults.size() && found.verdict != Verdict::WrongResult)
    found.verdict = Verdict::Faults;
  return found;
}

} // namespace irscope::analysis
