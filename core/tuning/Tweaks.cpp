#include "tuning/Tweaks.h"

#include "analysis/Decisions.h"
#include "analysis/Ledger.h"
#include "explain/Findings.h"
#include "explain/Memory.h"
#include "input/Strings.h"
#include "trace/Text.h"

namespace irscope::tuning {
namespace {

using namespace analysis;
using explain::textOf;
using input::Pipeline;

constexpr std::string_view kBufferize = "one-shot-bufferize";
constexpr std::string_view kBoundaries = "bufferize-function-boundaries";
/// Deallocation alone frees at the end of a block.
constexpr std::string_view kFreeEarly = "func.func(optimize-allocation-liveness)";

bool failed(const Score &score) { return score.status != Status::Ok; }

bool shows(const Score &score, std::initializer_list<std::string_view> signs) {
  return std::ranges::any_of(signs, [&](auto sign) { return score.signs.contains(sign); });
}

size_t leaksOf(const Score &score) {
  return score.findings.count("leak") + score.findings.count("no-deallocation");
}

bool setOption(Pipeline &passes, std::string_view key, std::string_view value) {
  input::PipelineEntry *pass = input::findPass(passes, kBufferize);
  if (!pass || input::optionOf(*pass, key))
    return false;
  input::setOption(*pass, key, value);
  return true;
}

Pipeline::iterator bufferizingEntry(Pipeline &passes) {
  return std::ranges::find_if(passes, [](input::PipelineEntry &entry) {
    return entry.name == kBufferize || input::findPass(entry.inner, kBufferize);
  });
}

bool insert(Pipeline &passes, Pipeline::iterator at, std::string_view text) {
  const Pipeline added = input::parsePipeline(text).value_or(Pipeline());
  passes.insert(at, added.begin(), added.end());
  return true;
}

/// `lowers` puts them at the very start, so that other tweaks see their result.
bool addBefore(Pipeline &passes, std::string_view text, bool lowers = false) {
  const auto at = bufferizingEntry(passes);
  if (at == passes.end() ||
      input::spell(Pipeline(passes.begin(), at)).find(text) != std::string::npos)
    return false;
  return insert(passes, lowers ? passes.begin() : at, text);
}

bool addCleanUp(Pipeline &passes) {
  auto at = bufferizingEntry(passes);
  at = at == passes.end() ? passes.begin() : at + 1;
  return insert(passes, at, "canonicalize,cse,canonicalize");
}

bool addDeallocation(Pipeline &passes) {
  if (input::contains(input::spell(passes), "buffer-deallocation"))
    return false;
  const auto lowering = std::ranges::find_if(passes, [](const input::PipelineEntry &entry) {
    const std::string text = input::spell(entry);
    return input::contains(text, "-to-cf") || input::contains(text, "-to-llvm");
  });
  return insert(passes, lowering, concat("buffer-deallocation-pipeline,", kFreeEarly));
}

bool addEarlyFreeing(Pipeline &passes) {
  const auto at =
      std::ranges::find(passes, "buffer-deallocation-pipeline", &input::PipelineEntry::name);
  return at != passes.end() && !input::findPass(passes, "optimize-allocation-liveness") &&
         insert(passes, at + 1, kFreeEarly);
}

bool isContended(const Score &score) {
  return failed(score) || shows(score, {"conflict", "not-writable", "parallel-region"});
}

bool bufferizeFunctions(Pipeline &passes) {
  input::PipelineEntry *pass = input::findPass(passes, kBufferize);
  if (pass)
    input::setOption(*pass, kBoundaries, "true");
  return pass != nullptr;
}

constexpr std::array<Tweak, 15> kTweaks = {{
    {"turn on bufferize-function-boundaries",
     "functions take and return buffers, and may write their arguments",
     [](const Score &score) { return shows(score, {kBoundaries}); }, bufferizeFunctions},
    {"allow loops to return new buffers", "the loop may allocate and copy on every iteration",
     failed, [](Pipeline &p) { return setOption(p, "allow-return-allocs-from-loops", "true"); }},
    {"convert elementwise ops to linalg first", "", failed,
     [](Pipeline &p) { return addBefore(p, "convert-elementwise-to-linalg", true); }},
    {"lower TOSA to linalg first", "",
     [](const Score &score) { return failed(score) && shows(score, {"tosa"}); },
     [](Pipeline &p) {
       return addBefore(
           p, "func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith)", true);
     }},
    {"analyse top-down", "", isContended,
     [](Pipeline &p) { return setOption(p, "analysis-heuristic", "top-down"); }},
    {"analyse from the terminators up", "", isContended,
     [](Pipeline &p) { return setOption(p, "analysis-heuristic", "bottom-up-from-terminators"); }},
    {"fuse elementwise ops", "fusion may compute a value more than once",
     [](const Score &score) {
       return score.totals.allocations && shows(score, {"linalg.generic"});
     },
     [](Pipeline &p) { return addBefore(p, "linalg-fuse-elementwise-ops"); }},
    {"run cse before bufferizing", "",
     [](const Score &score) { return score.totals.allocations > 1; },
     [](Pipeline &p) { return addBefore(p, "cse"); }},
    {"eliminate empty tensors", "",
     [](const Score &score) { return failed(score) || shows(score, {"tensor.empty"}); },
     [](Pipeline &p) { return addBefore(p, "eliminate-empty-tensors"); }},
    {"use identity layouts at function boundaries", "callers must pass contiguous buffers",
     [](const Score &score) {
       return failed(score) || shows(score, {"call-boundary", "layout-mismatch"});
     },
     [](Pipeline &p) {
       return setOption(p, "function-boundary-type-conversion", "identity-layout-map");
     }},
    {"use dynamic layouts at function boundaries", "callers know less about the layout of results",
     [](const Score &score) { return shows(score, {"call-boundary"}); },
     [](Pipeline &p) {
       return setOption(p, "function-boundary-type-conversion", "fully-dynamic-layout-map");
     }},
    {"run cse and canonicalize after bufferizing", "",
     [](const Score &score) { return !failed(score) && score.totals.copies > 0; }, addCleanUp},
    {"leave ops that cannot be bufferized as they are",
     "those ops stay on tensors, for a later pass to lower",
     [](const Score &score) { return input::contains(score.message, "not bufferized"); },
     [](Pipeline &p) { return setOption(p, "allow-unknown-ops", "true"); }},
    {"add deallocation", "callers own the buffers that are returned to them",
     [](const Score &score) { return leaksOf(score) > 0; }, addDeallocation},
    {"free each buffer after its last use", "",
     [](const Score &score) { return score.totals.allocations > 1; }, addEarlyFreeing},
}};

std::string signatureOf(const Snapshot &ir, OpId function) {
  std::string text;
  for (const TokenRow &token : ir.trace().rowsOf<TokenRow>(ir.version(function).form))
    if (token.kind == TokenKind::Type)
      text += concat(ir.trace().text(ir.trace().type(TypeId{token.number}).text), ',');
  return concat(ir.symbol(function), ' ', text);
}

} // namespace

Score scoreOf(const Recording &recording) {
  const Trace &trace = recording.trace;
  const Snapshot last(trace, trace.stepCount());
  const Outcome outcome = recording.ending();
  Score score{outcome.status, outcome.message, totalsOf(last)};
  for (const explain::Finding &finding : explain::findingsOf(recording)) {
    score.findings.insert(finding.kind);
    score.unsafeFindings += finding.isUnsafe ? 1 : 0;
  }
  for (const Entry &entry : ledgerOf(trace))
    if (entry.isPaidFor && entry.kind != EntryKind::Cast) {
      score.signs.emplace(nameOf(entry.reason.cause));
      if (const DecisionRow *decision = decisionAt(trace, entry.reason.step);
          decision && decision->skipsFunctions)
        score.signs.emplace(kBoundaries);
    }
  Snapshot(trace, 0).walk(OpId::Root, [&](OpId op) {
    const std::string_view name = trace.opName(op);
    score.signs.emplace(name);
    score.signs.emplace(name.substr(0, name.find('.')));
    return true;
  });
  for (const OpId function : last.functions())
    score.signatures.push_back(signatureOf(last, function));
  return score;
}

std::span<const Tweak> tweaks() { return kTweaks; }

std::optional<std::string> tweaked(std::string_view pipeline,
                                   const std::vector<const Tweak *> &chosen) {
  std::optional<Pipeline> whole = input::parsePipeline(pipeline);
  if (!whole || whole->size() != 1 || !whole->front().nests)
    return std::nullopt;
  for (const Tweak &tweak : kTweaks)
    if (std::ranges::count(chosen, &tweak) && !tweak.apply(whole->front().inner))
      return std::nullopt;
  return input::spell(*whole);
}

std::array<uint64_t, 6> rankOf(const Score &score) {
  return {failed(score),       score.findings.count("leftover-materialization"),
          score.totals.copies, score.totals.allocations,
          leaksOf(score),      score.totals.peak.nominal()};
}

bool helps(const Score &base, const Score &tried) {
  if (failed(tried) || tried.unsafeFindings > base.unsafeFindings)
    return false;
  if (failed(base))
    return true;
  // A clone counts as a copy and an allocation, so trading one for the other gains nothing.
  const Totals &was = base.totals;
  const Totals &now = tried.totals;
  if (now.copies > was.copies || now.allocations > was.allocations ||
      rankOf(tried)[1] > rankOf(base)[1])
    return false;
  return now.copies < was.copies || now.allocations < was.allocations ||
         leaksOf(tried) < leaksOf(base) || now.peak.nominal() < was.peak.nominal();
}

Gain explainGain(const Score &base, const Score &tried, const std::vector<const Tweak *> &chosen) {
  std::vector<std::string> changes;
  std::vector<std::string> prices;
  for (const Tweak *tweak : chosen) {
    changes.emplace_back(tweak->what);
    if (!tweak->price.empty())
      prices.emplace_back(tweak->price);
  }
  std::string change = joined(changes, ", and ");
  change[0] = static_cast<char>(change[0] - 'a' + 'A');

  const Totals &was = base.totals;
  const Totals &now = tried.totals;
  std::string text;
  if (failed(base))
    text = concat("it compiles, with ", counted(now.copies, "copy", "copies"), ", ",
                  counted(now.allocations, "allocation"), " and a peak of ", textOf(now.peak), '.');
  else
    text = concat("copies ", was.copies, " → ", now.copies, ", allocations ", was.allocations,
                  " → ", now.allocations, ", peak ", textOf(was.peak), " → ", textOf(now.peak),
                  leaksOf(tried) == 0 && leaksOf(base) > 0 ? "; every buffer is freed." : ".");

  for (const std::string &signature : tried.signatures) {
    const std::string name = signature.substr(0, signature.find(' ') + 1);
    const auto former =
        std::ranges::find_if(base.signatures, [&](auto &each) { return each.starts_with(name); });
    if (!failed(base) && former != base.signatures.end() && *former != signature) {
      prices.push_back(concat("the signature of @", name, "changes"));
      break;
    }
  }
  if (!failed(base) && now.peak.nominal() > was.peak.nominal())
    prices.emplace_back("the peak is higher");
  if (tried.findings.count("leak") > base.findings.count("leak"))
    prices.emplace_back("a buffer leaks in a loop unless deallocation follows");
  return {change, prices.empty() ? text : concat(text, " The price: ", joined(prices, "; "), '.')};
}

} // namespace irscope::tuning
