#include "record/mirror/Syntax.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/IR/Builders.h>

namespace irscope::record {
namespace {

using namespace mlir;

class TokenPrinter final : public OpAsmPrinter {
public:
  TokenPrinter(Operation *op, Tables &tables)
      : op_(op), tables_(tables), shown_(op->getNumRegions()) {
    for (OpOperand &operand : llvm::reverse(op->getOpOperands())) {
      SmallVector<unsigned, 1> &numbers = operandNumbers_[operand.get()];
      if (op->getNumOperands() < kWideOp)
        numbers.clear();
      numbers.push_back(operand.getOperandNumber());
    }
  }

  std::optional<Syntax> finish() {
    takeText();
    for (Region &region : op_->getRegions())
      syntax_.hidesBody |= !region.empty() && !shown_[region.getRegionNumber()];
    return failed_ ? std::nullopt : std::optional(std::move(syntax_));
  }

  raw_ostream &getStream() const override { return stream_; }
  void printNewline() override { add(TokenKind::Newline, indent_); }
  void increaseIndent() override { ++indent_; }
  void decreaseIndent() override { indent_ -= indent_ ? 1 : 0; }
  void printType(Type type) override { add(TokenKind::Type, raw(tables_.type(type))); }
  void printAttribute(Attribute value) override { attribute(value, false); }
  void printAttributeWithoutType(Attribute value) override { attribute(value, true); }
  LogicalResult printAlias(Attribute /*attribute*/) override { return failure(); }
  LogicalResult printAlias(Type /*type*/) override { return failure(); }
  void printKeywordOrString(StringRef keyword) override { stream_ << keywordOrString(keyword); }
  void printString(StringRef text) override {
    attribute(StringAttr::get(op_->getContext(), text), true);
  }
  void printSymbolName(StringRef name) override { stream_ << '@' << keywordOrString(name); }
  void printOptionalLocationSpecifier(Location /*location*/) override {}
  void shadowRegionArgs(Region & /*region*/, ValueRange /*names*/) override { failed_ = true; }
  void printCustomOrGenericOp(Operation * /*op*/) override { failed_ = true; }

  void printFloat(const APFloat &value) override {
    Builder builder(op_);
    for (FloatType type :
         {builder.getF16Type(), builder.getBF16Type(), builder.getF32Type(), builder.getF64Type()})
      if (&type.getFloatSemantics() == &value.getSemantics()) {
        attribute(FloatAttr::get(type, value), true);
        return;
      }
    failed_ = true;
  }

  void printResourceHandle(const AsmDialectResourceHandle &resource) override {
    printKeywordOrString(
        cast<OpAsmDialectInterface>(resource.getDialect())->getResourceKey(resource));
    tables_.useResource(resource);
  }

  void printNamedAttribute(NamedAttribute named) override {
    printKeywordOrString(named.getName());
    if (isa<UnitAttr>(named.getValue()))
      return;
    stream_ << " = ";
    printAttribute(named.getValue());
  }

  void printOptionalAttrDict(ArrayRef<NamedAttribute> all, ArrayRef<StringRef> elided) override {
    dictionary(" {", all, elided);
  }
  void printOptionalAttrDictWithKeyword(ArrayRef<NamedAttribute> all,
                                        ArrayRef<StringRef> elided) override {
    dictionary(" attributes {", all, elided);
  }

  void printOperand(Value value) override {
    const auto argument = dyn_cast_if_present<BlockArgument>(value);
    if (const auto found = operandNumbers_.find(value); found != operandNumbers_.end())
      add(TokenKind::Operand,
          found->second.size() > 1 ? found->second.pop_back_val() : found->second.back());
    else if (argument && argument.getOwner()->getParentOp() == op_ &&
             argument.getOwner()->isEntryBlock())
      add(TokenKind::Argument, argument.getOwner()->getParent()->getRegionNumber(),
          argument.getArgNumber());
    else if (value && value.getDefiningOp() == op_)
      add(TokenKind::Result, cast<OpResult>(value).getResultNumber());
    else
      failed_ = true;
  }
  void printOperand(Value value, raw_ostream &stream) override {
    failed_ |= &stream != &stream_;
    printOperand(value);
  }

  void printRegionArgument(BlockArgument argument, ArrayRef<NamedAttribute> attributes,
                           bool omitType) override {
    printOperand(argument);
    if (!omitType)
      *this << ": " << argument.getType();
    printOptionalAttrDict(attributes, {});
  }

  void printSuccessor(Block *successor) override {
    const auto found = llvm::find(op_->getSuccessors(), successor);
    failed_ |= found == op_->successor_end();
    add(TokenKind::Successor, found - op_->successor_begin());
  }

  void printSuccessorAndUseList(Block *successor, ValueRange operands) override {
    printSuccessor(successor);
    list("(", operands, " : ", [&](Value value) { printOperand(value); });
    list("", operands.getTypes(), ")", [&](Type type) { printType(type); });
  }

  void printRegion(Region &region, bool entryArguments, bool terminator, bool emptyBlock) override {
    if (region.getParentOp() != op_) {
      failed_ = true;
      return;
    }
    shown_.set(region.getRegionNumber());
    add(TokenKind::Region, region.getRegionNumber(),
        (entryArguments ? raw(RegionStyle::EntryArguments) : 0) |
            (terminator ? raw(RegionStyle::Terminator) : 0) |
            (emptyBlock ? raw(RegionStyle::EmptyBlock) : 0));
  }

  void printAffineMapOfSSAIds(AffineMapAttr map, ValueRange operands) override {
    if (!map)
      return;
    const unsigned dimensions = map.getValue().getNumDims();
    llvm::interleaveComma(map.getValue().getResults(), stream_, [&](AffineExpr expression) {
      printAffineExprOfSSAIds(expression, operands.take_front(dimensions),
                              operands.drop_front(dimensions));
    });
  }

  void printAffineExprOfSSAIds(AffineExpr expression, ValueRange dimensions,
                               ValueRange symbols) override {
    std::string text;
    llvm::raw_string_ostream(text) << expression;
    for (StringRef rest = text; !rest.empty();) {
      const char letter = rest.front();
      rest = rest.drop_front();
      unsigned index = 0;
      if ((letter != 'd' && letter != 's') || rest.consumeInteger(10, index))
        stream_ << letter;
      else if (letter == 'd')
        *this << dimensions[index];
      else
        *this << "symbol(" << symbols[index] << ')';
    }
  }

  void printGenericOp(Operation *op, bool withName) override {
    failed_ |= op != op_;
    if (withName) {
      syntax_.generic = true;
      stream_ << op_->getName().getStringRef();
    }
    stream_ << '(';
    llvm::interleaveComma(llvm::seq(op_->getNumOperands()), stream_,
                          [&](unsigned index) { add(TokenKind::Operand, index); });
    stream_ << ')';
    list("[", op_->getSuccessors(), "]", [&](Block *block) { printSuccessor(block); });
    if (const Attribute properties = op_->getPropertiesAsAttribute())
      *this << " <" << properties << '>';
    list(" (", op_->getRegions(), ")",
         [&](Region &region) { printRegion(region, true, true, true); });
    printOptionalAttrDict(op_->getRawDictionaryAttrs().getValue(), {});
    stream_ << " : ";
    printFunctionalType(op_);
  }

private:
  LogicalResult pushCyclicPrinting(const void *item) override {
    return success(cycle_.insert(item));
  }
  void popCyclicPrinting() override { cycle_.pop_back(); }

  template <class Range, class Print>
  void list(StringRef open, Range &&items, StringRef close, Print print) {
    if (items.begin() == items.end())
      return;
    stream_ << open;
    llvm::interleaveComma(items, stream_, print);
    stream_ << close;
  }

  void dictionary(StringRef open, ArrayRef<NamedAttribute> all, ArrayRef<StringRef> elided) {
    const auto isShown = [&](NamedAttribute named) {
      return !llvm::is_contained(elided, named.getName().getValue());
    };
    list(open, llvm::make_filter_range(all, isShown), "}",
         [&](NamedAttribute named) { printNamedAttribute(named); });
  }

  void attribute(Attribute value, bool elideType) {
    // The properties of an op in generic form may hold its weights.
    const auto members = dyn_cast_if_present<DictionaryAttr>(value);
    if (members &&
        llvm::any_of(members, [](NamedAttribute each) { return isWeight(each.getValue()); }))
      dictionary("{", members.getValue(), {});
    else
      add(TokenKind::Attribute, raw(tables_.attribute(value, elideType)));
  }

  void takeText() {
    StringRef rest = StringRef(text_).drop_front(taken_);
    if (syntax_.tokens.empty()) {
      failed_ |= !rest.consume_front(op_->getName().getStringRef());
      syntax_.tokens.push_back({FormId::None, TokenKind::Name});
    }
    while (!rest.empty()) {
      const StringRef line = rest.take_until([](char c) { return c == '\n'; });
      if (!line.empty())
        syntax_.tokens.push_back({FormId::None, TokenKind::Text, raw(tables_.string(line))});
      rest = rest.drop_front(line.size());
      if (rest.consume_front("\n"))
        syntax_.tokens.push_back({FormId::None, TokenKind::Newline, indent_});
    }
  }

  void add(TokenKind kind, size_t number, uint32_t detail = 0) {
    takeText();
    syntax_.tokens.push_back({FormId::None, kind, static_cast<uint32_t>(number), detail});
    // Printers tell by the stream's position whether anything was printed.
    stream_ << ' ';
    taken_ = text_.size();
  }

  Operation *op_;
  Tables &tables_;
  /// Last first. A wide op prints each in turn, so that its form stays when operands are merged.
  llvm::SmallDenseMap<Value, SmallVector<unsigned, 1>, 8> operandNumbers_;
  Syntax syntax_;
  SmallString<256> text_;
  mutable llvm::raw_svector_ostream stream_{text_};
  size_t taken_ = 0;
  uint32_t indent_ = 0;
  llvm::SmallBitVector shown_;
  SetVector<const void *> cycle_;
  bool failed_ = false;
};

} // namespace

Syntax genericSyntax(Operation *op, Tables &tables) {
  TokenPrinter printer(op, tables);
  printer.printGenericOp(op, true);
  return printer.finish().value_or(Syntax{});
}

Syntax customSyntax(Operation *op, Tables &tables) {
  TokenPrinter printer(op, tables);
  op->getName().printAssembly(op, printer, "");
  std::optional<Syntax> syntax = printer.finish();
  // A bare `vector.print` would take the result on the next line for its optional operand.
  if (syntax && syntax->tokens.size() == 1 && op->hasTrait<OpTrait::VariadicOperands>() &&
      !op->hasTrait<OpTrait::IsTerminator>())
    syntax.reset();
  return syntax ? std::move(*syntax) : genericSyntax(op, tables);
}

} // namespace irscope::record
