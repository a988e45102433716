#include "interpreter/dialects/Globals.h"
#include "interpreter/dialects/Lanewise.h"
#include "interpreter/dialects/llvm/Parts.h"
#include "interpreter/dialects/llvm/Pointers.h"
#include "interpreter/machine/Constants.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {

// Branches are in Cf.cpp and calls in Func.cpp.
namespace {

namespace LLVM = mlir::LLVM;
using llvm::APInt;

void addArithmetic(Ops &ops) {
  constexpr auto kOfArith =
      std::to_array<std::pair<const char *, const char *>>({{"add", "addi"},
                                                            {"sub", "subi"},
                                                            {"mul", "muli"},
                                                            {"sdiv", "divsi"},
                                                            {"udiv", "divui"},
                                                            {"srem", "remsi"},
                                                            {"urem", "remui"},
                                                            {"and", "andi"},
                                                            {"or", "ori"},
                                                            {"xor", "xori"},
                                                            {"shl", "shli"},
                                                            {"lshr", "shrui"},
                                                            {"ashr", "shrsi"},
                                                            {"fadd", "addf"},
                                                            {"fsub", "subf"},
                                                            {"fmul", "mulf"},
                                                            {"fdiv", "divf"},
                                                            {"frem", "remf"},
                                                            {"fneg", "negf"},
                                                            {"sext", "extsi"},
                                                            {"zext", "extui"},
                                                            {"trunc", "trunci"},
                                                            {"fpext", "extf"},
                                                            {"fptrunc", "truncf"},
                                                            {"sitofp", "sitofp"},
                                                            {"uitofp", "uitofp"},
                                                            {"fptosi", "fptosi"},
                                                            {"fptoui", "fptoui"},
                                                            {"ptrtoint", "extui"},
                                                            {"inttoptr", "extui"},
                                                            {"addrspacecast", "extui"},
                                                            {"select", "select"},
                                                            {"intr.smax", "maxsi"},
                                                            {"intr.smin", "minsi"},
                                                            {"intr.umax", "maxui"},
                                                            {"intr.umin", "minui"},
                                                            {"intr.maximum", "maximumf"},
                                                            {"intr.minimum", "minimumf"},
                                                            {"intr.maxnum", "maxnumf"},
                                                            {"intr.minnum", "minnumf"}});
  for (const auto [name, other] : kOfArith)
    ops.addAlias(concat("llvm.", name), concat("arith.", other));
  for (const char *name :
       {"acos",      "asin", "atan", "atan2", "ceil",  "copysign", "cos",   "cosh", "ctlz",
        "ctpop",     "cttz", "exp",  "exp2",  "floor", "log",      "log10", "log2", "round",
        "roundeven", "sin",  "sinh", "sqrt",  "tan",   "tanh",     "trunc", "fma"})
    ops.addAlias(concat("llvm.intr.", name), concat("math.", name));
  for (const auto [name, other] : {std::pair("abs", "absi"),
                                   {"fabs", "absf"},
                                   {"pow", "powf"},
                                   {"powi", "fpowi"},
                                   {"rint", "roundeven"},
                                   {"nearbyint", "roundeven"}})
    ops.addAlias(concat("llvm.intr.", name), concat("math.", other));
  ops.addAlias("llvm.intr.fmuladd", "vector.fma");
  ops.addPrepared("llvm.select", prepareSelect);
  ops.addKernel("llvm.icmp", [](const Signature &types) {
    return comparison(types, stringifyEnum(cast<LLVM::ICmpOp>(types.op).getPredicate()));
  });
  ops.addKernel("llvm.fcmp", [](const Signature &types) {
    return floatComparison(types,
                           stringifyEnum(cast<LLVM::FCmpOp>(types.op).getPredicate()).ltrim('_'));
  });
  ops.addKernel("llvm.intr.is.fpclass", [](const Signature &types) {
    return onPatterns([semantics = types.in[0]->semantics,
                       classes = cast<LLVM::IsFPClass>(types.op).getBit()](Integers x) -> Exact {
      return APInt(
          1, (static_cast<unsigned>(llvm::APFloat(*semantics, x[0]).classify()) & classes) != 0);
    });
  });
  using Saturating = APInt (APInt::*)(const APInt &) const;
  for (const auto [name, function] : {std::pair<const char *, Saturating>("sadd", &APInt::sadd_sat),
                                      {"uadd", &APInt::uadd_sat},
                                      {"ssub", &APInt::ssub_sat},
                                      {"usub", &APInt::usub_sat}})
    ops.addKernel(concat("llvm.intr.", name, ".sat"), [function](const Signature &) {
      return onPatterns([function](Integers x) -> Exact { return (x[0].*function)(x[1]); });
    });
  ops.addKernel("llvm.intr.bitreverse",
                patternKernel([](Integers x) -> Exact { return x[0].reverseBits(); }));
  ops.addKernel("llvm.intr.bswap",
                patternKernel([](Integers x) -> Exact { return x[0].byteSwap(); }));
}

/// For an intrinsic that returns the two results of another op as a struct.
Ops::Prepare pairOf(const char *name) {
  return [name](PreparedOp &first) -> Action {
    const mlir::Type type = first.op->getResult(0).getType();
    const std::array members{memberOf(type, {0}), memberOf(type, {1})};
    Signature types{nullptr, {}, {&elementOf(members[0].type), &elementOf(members[1].type)}};
    types.in.assign(first.operands.size(), types.out[0]);
    return [=, kernel = Ops::all().kernelOf(name, types)](PreparedOp &prepared) {
      const Value a = asArray(*prepared.operands.front(), members[0].type);
      const Value b = asArray(*prepared.operands.back(), members[0].type);
      const Array pair = makeAggregate(type, Scalar());
      for (const auto [member, part] : llvm::zip(members, kernel.map(prepared, {&a, &b})))
        store(prepared.machine, placeIn(pair, member.byte), member.type,
              part.rank() ? Value(part) : part.at({}));
      prepared.give(pair);
    };
  };
}

void addAggregates(Ops &ops) {
  ops.addPrepared<LLVM::ExtractValueOp>([](PreparedOp &, LLVM::ExtractValueOp op) {
    return
        [member = memberOf(op.getContainer().getType(), op.getPosition())](PreparedOp &prepared) {
          prepared.give(load(prepared.machine, placeIn(prepared.operands[0]->array, member.byte),
                             member.type));
        };
  });
  ops.addPrepared<LLVM::InsertValueOp>([](PreparedOp &, LLVM::InsertValueOp op) {
    return [member = memberOf(op.getType(), op.getPosition())](PreparedOp &prepared) {
      Array result = prepared.destination(0);
      store(prepared.machine, placeIn(result, member.byte), member.type, *prepared.operands[1]);
      prepared.give(std::move(result));
    };
  });
  ops.addPrepared("llvm.intr.uadd.with.overflow", pairOf("arith.addui_extended"));
  ops.addPrepared("llvm.intr.sincos", pairOf("math.sincos"));
}

void addConstants(Ops &ops) {
  ops.addPrepared<LLVM::ConstantOp>([](PreparedOp &first, LLVM::ConstantOp op) {
    return prepareConstant(first, constantOf(first.machine, op.getValue(), op.getType()));
  });
  ops.addPrepared<LLVM::ZeroOp, LLVM::PoisonOp, LLVM::UndefOp>([](PreparedOp &first, auto op) {
    const Scalar start =
        isa<LLVM::ZeroOp>(op)
            ? Scalar()
            : first.machine.undefined(
                  isa<LLVM::UndefOp>(op) ? Undefinedness::Unwritten : Undefinedness::Poison, op);
    return prepareConstant(first, valueFrom(first.machine, op.getType(), {}, start, op));
  });
  ops.addPrepared<LLVM::AddressOfOp>([](PreparedOp &first, LLVM::AddressOfOp op) {
    Machine &machine = first.machine;
    mlir::Operation *symbol = machine.symbols.lookupNearestSymbolFrom(op, op.getGlobalNameAttr());
    return prepareConstant(first, isa<LLVM::GlobalOp>(symbol)
                                      ? pointerTo(machine, placeIn(globalOf(machine, symbol)))
                                      : machine.handleOf(symbol));
  });
}

} // namespace

void addLlvm(Ops &ops) {
  addArithmetic(ops);
  addAggregates(ops);
  addConstants(ops);
  addLlvmMemory(ops);
  addLlvmVectors(ops);
  ops.addInert<LLVM::Prefetch, LLVM::FenceOp, LLVM::LifetimeStartOp, LLVM::LifetimeEndOp,
               LLVM::DbgValueOp, LLVM::DbgDeclareOp>();
  ops.add<LLVM::BitcastOp>([](PreparedOp &prepared, LLVM::BitcastOp op) {
    prepared.give(reinterpreted(prepared.machine, *prepared.operands[0], op.getArg().getType(),
                                op.getType()));
  });
  ops.add<LLVM::FreezeOp, LLVM::ExpectOp, LLVM::SSACopyOp>(
      [](PreparedOp &prepared, auto) { prepared.passTo(prepared.results); });
  ops.add<LLVM::UnreachableOp>(
      [](PreparedOp &prepared, auto) { prepared.fail(FaultKind::Undefined, "is reached"); });
  ops.add<LLVM::Trap>([](PreparedOp &prepared, auto) {
    prepared.machine.abort(prepared.op, "aborts the program");
  });
  ops.add<LLVM::AssumeOp>([](PreparedOp &prepared, LLVM::AssumeOp op) {
    if (!prepared.integer(op.getCond()))
      prepared.fail(FaultKind::Undefined, "assumes what is not true");
  });
}

} // namespace irscope::interpreter
