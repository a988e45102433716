#include "views/lesson/StopEditor.h"

#include "views/dialogs/Dialogs.h"
#include "views/lesson/LessonView.h"
#include "views/lesson/StopCard.h"
#include "views/lesson/StopForm.h"
#include "views/look/Markup.h"

#include <QScrollArea>

namespace irscope::views {
namespace {

constexpr int kFormWidth = 430;
constexpr int kPreviewMilliseconds = 150;

/// A new note's picture starts from what the user ran last at its step.
Note withLastRun(Note note, const Document &document) {
  for (const std::shared_ptr<const Playback> &run : document.playbacks)
    if (run->request.step == note.step)
      note.picture = {run->request.entry, run->request.arguments};
  return note;
}

} // namespace

StopEditor::StopEditor(Workspace &workspace, std::optional<size_t> index)
    : workspace_(workspace), isNew_(!index),
      note_(index ? workspace.annotations().notes.at(*index)
                  : withLastRun(workspace.noteHere(), *workspace.document())),
      form_(new StopForm(workspace.trace(), note_)), untouched_(form_->written(note_)),
      card_(new StopCard), view_(new LessonView(shown_)) {
  shown_.worker = workspace.worker;
  shown_.open(workspace.document());
  auto *scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(form_);
  scroller->setFixedWidth(
      std::min(theme().scaled(kFormWidth),
               QApplication::activeWindow() ? QApplication::activeWindow()->width() / 2 : INT_MAX));
  auto *cancel = new QPushButton("Cancel");
  save_->setProperty("primary", true);
  auto *buttons = new QHBoxLayout;
  buttons->addWidget(showsAnswer_);
  buttons->addStretch();
  buttons->addWidget(cancel);
  buttons->addWidget(save_);
  auto *left = new QVBoxLayout;
  left->addWidget(scroller, 1);
  left->addLayout(buttons);
  auto *right = new QVBoxLayout;
  right->addWidget(card_);
  right->addWidget(view_, 1);
  auto *row = new QHBoxLayout(this);
  row->setContentsMargins(6, 6, 6, 6);
  row->addLayout(left);
  row->addLayout(right, 1);
  setFocusProxy(form_);

  form_->onEdited = [this] {
    save_->setEnabled(form_->isComplete());
    save_->setToolTip(form_->isComplete() ? "Ctrl+Enter" : "Say which choice is right");
    debouncer_.start(kPreviewMilliseconds, [this] { preview(); });
  };
  debouncer_.start(0, [this] { preview(); });
  connect(showsAnswer_, &QCheckBox::toggled, this, &StopEditor::preview);
  connect(save_, &QPushButton::clicked, this, &StopEditor::save);
  connect(cancel, &QPushButton::clicked, this, &StopEditor::cancel);
  addKey(this, "Ctrl+Return", "", [this] { save_->click(); });
  addKey(this, "Esc", "", [this] { this->cancel(); });
  connect(&shown_, &Workspace::messageRequested, this, [this](const QString &message) {
    card_->setReply(Tone::Bad, "The picture cannot be made.",
                    "<p>" + upperFirst(message).toHtmlEscaped() + "</p>");
  });
}

// It points at the workspace, which goes before a widget's children do.
StopEditor::~StopEditor() { delete view_; }

void StopEditor::preview() {
  const Note note = form_->written(note_);
  showsAnswer_->setVisible(!note.choices.empty());
  card_->showStill(note, QString("step %1").arg(note.step), showsAnswer_->isChecked());
  view_->present(note, showsAnswer_->isChecked(), shown_.document()->isComplete);
}

void StopEditor::save() {
  const bool isSameRun = workspace_.document() == shown_.document();
  const auto isEdited = [&](const Note &each) {
    return !isNew_ &&
           (isSameRun ? each == note_ : each.title == note_.title && each.text == note_.text);
  };
  workspace_.editAnnotations("the note", [&](Annotations &all) {
    if (const auto found = std::ranges::find_if(all.notes, isEdited); found != all.notes.end()) {
      *found = form_->written(*found);
      if (raw(found->picture.whatIf) > workspace_.trace().opCount())
        found->picture.whatIf = OpId::None;
    } else if (isSameRun) {
      all.notes.push_back(form_->written(note_));
    } else {
      emit workspace_.noteOrphaned(shown_.document(), form_->written(note_));
    }
  });
  onClosed();
}

void StopEditor::finish() { form_->written(note_) == untouched_ ? onClosed() : save(); }

void StopEditor::cancel() {
  if (form_->written(note_) == untouched_)
    onClosed();
  else
    confirm(this, "What you wrote is not saved.", "Discard", [this] { onClosed(); });
}

} // namespace irscope::views
