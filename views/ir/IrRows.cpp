#include "explain/stepping/Headline.h"
#include "views/ir/IrView.h"

namespace irscope::views {
namespace {

/// The panes are chosen by so many rows.
constexpr size_t kRowsToJudge = 60;
/// Of a larger change, only the start counts as cited.
constexpr size_t kMostCitedChanges = 10;
/// Above this, finding all that a whole run changed would hold up the window.
constexpr uint32_t kMostOpsForWholeResult = 20'000;

} // namespace

void IrView::rebuild() {
  const Trace &trace = workspace_.trace();
  std::tie(from_, to_) = workspace_.compared();
  // The values of a run belong to its step's own IR.
  lowering_ = options_.tidiesLowering && !runOf(After) ? workspace_.lowering() : std::nullopt;
  visibleRows_.clear();
  if (lowering_) {
    to_ = lowering_->after().step();
    mentions_.clear();
    labels_ = {};
    rows_ = lowering_->listing();
  } else {
    listChange();
  }
  anchor_ = cursor_ = {};
  hasCaret_ = takesArrows_ = isUnified_ = false;
  hasBefore_ = compares_ && std::ranges::any_of(rows_, [](const analysis::Row &row) {
                 return !row.before || !row.after || row.after->mark != analysis::Mark::None;
               });
  if (!hasBefore_)
    std::erase_if(rows_, [](const analysis::Row &row) { return !row.after; });
  essentials_ = workspace_.showsResult() ? Essentials() : Essentials(trace, from_, to_, rows_);
  if (std::holds_alternative<OpId>(workspace_.selection()))
    essentials_.select(workspace_.selectedOp());
  numberLines();
  choosePanes();
  if (!hasBefore_)
    textSide_ = After;
  foldBetweenCited();
  numberLines();
  measure();
  onRebuilt();
}

void IrView::listChange() {
  using Role = analysis::Mention::Role;
  const Trace &trace = workspace_.trace();
  mentions_ =
      to_ == from_ + 1 ? analysis::mentionsAt(trace, to_) : std::vector<analysis::Mention>();
  explain::Sentence reason =
      to_ == from_ + 1 ? explain::headlineOf(trace, to_).detail : explain::Sentence();
  if (const HoistRow *refused = workspace_.refusedHoist()) {
    mentions_.push_back({refused->op, Role::Subject});
    reason = explain::headlineOf(trace, *refused).detail;
  }
  if (const auto &outcome = workspace_.recording().outcome;
      outcome && to_ == trace.stepCount() && exists(outcome->op))
    mentions_.push_back({outcome->op, Role::Subject});
  listing_.focus = {workspace_.selectedOp(), runningOp_};
  for (const explain::Sentence::Piece &piece : reason.pieces())
    if (const auto *op = std::get_if<OpId>(&piece.target))
      listing_.focus.push_back(*op);
  for (const analysis::Mention &mention : mentions_)
    listing_.focus.push_back(mention.op);
  if (const RunResult *run = runOf(After))
    for (const Fault &fault : run->faults)
      listing_.focus.insert(listing_.focus.end(), {fault.op, fault.other});
  for (const Side side : {Before, After}) {
    labels_.at(side) = OpLabels(snapshotOf(side), to_);
    std::ranges::copy(labels_.at(side).scheduled(), std::back_inserter(listing_.focus));
  }
  listing_.showsAll = options_.showsAll;
  listing_.isBrief = workspace_.showsResult() && trace.opCount() > kMostOpsForWholeResult;
  rows_ = analysis::listingOf(trace, from_, to_, listing_);
}

void IrView::choosePanes() {
  rowCache_.clear();
  const auto wraps = [this](size_t row) { return layOutRow(row).height > lineHeight_; };
  isUnified_ =
      hasBefore_ &&
      (options_.panes == Panes::Automatic
           ? !workspace_.showsResult() &&
                 std::ranges::any_of(
                     std::views::iota(size_t{0}, std::min(rows_.size(), kRowsToJudge)), wraps)
           : options_.panes == Panes::One);
  if (!isUnified_)
    return;
  hasBefore_ = false;
  rows_ = analysis::unified(rows_);
}

void IrView::foldBetweenCited() {
  firstCited_ = endOfCited_ = 0;
  if (lowering_ || options_.showsAll || !listing_.revealed.empty() || workspace_.showsResult())
    return;
  const std::vector<analysis::Row> all = rows_;
  const auto citedIn = [this](const std::vector<analysis::Row> &rows) {
    std::vector<bool> cited;
    size_t changes = 0;
    for (const analysis::Row &row : rows) {
      const analysis::Cell &cell = (row.after ? row.after : row.before).value();
      cited.push_back(
          !cell.isGap &&
          ((cell.mark != analysis::Mark::None && ++changes <= kMostCitedChanges) ||
           (cell.line.part == 0 && std::ranges::count(listing_.focus, cell.line.op) > 0)));
    }
    return cited;
  };
  const auto cited = [&] {
    const std::vector<bool> now = citedIn(rows_);
    return std::pair<size_t, size_t>(std::ranges::find(now, true) - now.begin(),
                                     now.rend() -
                                         std::ranges::find(now.rbegin(), now.rend(), true));
  };
  for (const size_t context : {3, 1, 0}) {
    const auto [first, end] = cited();
    if (first >= end || fits(first, end - 1))
      break;
    rows_ = analysis::foldedBetween(all, citedIn(all), context);
    rowCache_.clear();
  }
  std::tie(firstCited_, endOfCited_) = cited();
}

} // namespace irscope::views
