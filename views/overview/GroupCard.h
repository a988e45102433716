#pragma once

#include "explain/bufferization/Remedies.h"
#include "views/widgets/Labels.h"

#include <QFrame>

class QPushButton;

namespace irscope::views {

class ItemList;
class Project;

/// A group with its words, which take a look at the whole recording to find.
struct ToldGroup {
  analysis::Group group;
  Sentence title;
  Sentence explanation;
  std::optional<explain::Advice> advice;
};

/// One root cause: what it costs, where it is, and its fix.
class GroupCard : public QFrame {
public:
  /// `share` is the length of its bar, from 0 to 1.
  GroupCard(Project &project, ToldGroup told, double share);

  /// The best that the search has found for it, or else the change that usually helps.
  void showFix();

private:
  QLayout *makeLinks();
  QLayout *makeFix();
  void toggleList();

  Project &project_;
  ToldGroup told_;
  /// Its copies, or if it has none, its other ops.
  std::vector<OpId> ops_;
  size_t suggestion_ = 0;
  ItemList *list_;
  ElidedLabel *time_ = new ElidedLabel(Qt::AlignRight);
  QFrame *rule_ = new QFrame;
  SentenceLabel *fix_;
  SentenceLabel *effect_;
  SentenceLabel *warning_;
  QPushButton *see_;
  QPushButton *apply_;
};

} // namespace irscope::views
