#pragma once

#include "suggest/edits/EditedText.h"
#include "suggest/edits/Tensors.h"

#include <set>

namespace irscope::suggest {

/// Changes to the input's text, in terms of its ops. They are made in groups: all since the last
/// `commit` take effect together, or not at all. What no change names stays byte for byte.
class Patch {
public:
  using Lines = std::vector<std::string>;

  explicit Patch(const Source &source);

  /// A name that the text does not have, such as %sum_init for the `role` "init" and %sum.
  std::string nameLike(ValueId value, std::string_view role);
  /// Adds the lines that make `name` a tensor like `like` with no contents.
  void makeEmpty(const std::string &name, ValueId like, Lines &lines);
  /// The name of the scalar. For a constant, this adds the line that makes it.
  std::string makeScalar(const Uniform &uniform, ValueId namesake, Lines &lines);
  /// The line that makes `name` of `destination`, which has the type of `like`.
  [[nodiscard]] std::string fill(const std::string &name, const Uniform &uniform,
                                 const std::string &scalar, const std::string &destination,
                                 ValueId like) const;

  void insertBefore(OpId op, const Lines &lines);
  void replaceUse(OpId op, uint32_t operand, const std::string &name);
  void replaceText(Extent extent, std::string text);
  /// Its comments stay.
  void replace(OpId op, Lines lines);
  /// Its comments go along, and so do the uses that this group has replaced in it.
  void moveBefore(OpId op, OpId anchor);
  /// The ops that must move above `anchor` for `ops` to stand there, in order. Null if one cannot.
  [[nodiscard]] std::optional<std::vector<OpId>> toHoist(std::vector<OpId> ops, OpId anchor) const;

  /// Drops the group if it could not be written, or touches what an earlier one changed.
  void commit(ValueId subject);
  void abandon() { group_ = {}; }

  /// In the order of the text.
  [[nodiscard]] std::vector<Splice> splices() const;
  /// The names of the values that the groups were about.
  [[nodiscard]] const std::vector<std::string> &subjects() const { return subjects_; }

private:
  struct Group {
    std::vector<Splice> splices;
    std::vector<OpId> anchors;
    std::vector<std::pair<OpId, OpId>> moves;
    bool isBroken = false;
  };

  [[nodiscard]] bool require(OpId op);
  [[nodiscard]] std::string_view leadOf(size_t offset) const;
  /// The op's whole lines with the comments above; null if it shares them with another.
  [[nodiscard]] std::optional<Extent> linesOf(OpId op) const;
  [[nodiscard]] bool collides(const Splice &splice) const;

  const Source &source_;
  const Snapshot &ir_ = source_.ir();
  std::string_view emptyOp_;
  Group group_;
  std::multimap<std::pair<size_t, size_t>, std::string> splices_;
  std::set<OpId> anchors_;
  std::map<OpId, OpId> movedBefore_;
  std::map<std::string, uint32_t> takenNames_;
  std::vector<std::string> subjects_;
};

} // namespace irscope::suggest
