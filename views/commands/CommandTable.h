#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace irscope::views {

/// What must be there for a command to be enabled.
enum class Needs : uint8_t { Nothing, Source, Steps, Selection, Verdict, Undo, Redo };

struct CommandRow {
  enum Kind : uint8_t {
    Action,
    Toggle,

    Submenu, ///< Its entries are made each time that it opens.
    Separator,
  };

  std::string_view menu; ///< As in "&View/Graph".
  /// Stays the same when the label is reworded.
  std::string_view id;
  std::string_view label;
  std::string_view keys;
  Needs needs = Needs::Steps;
  Kind kind = Action;
  /// These do the same in the other direction.
  std::string_view backKeys;
};

constexpr CommandRow separatorIn(std::string_view menu) {
  return {.menu = menu, .kind = CommandRow::Separator};
}

// clang-format off
/// In the order of the menus. What concerns only one panel is in that panel's own menu.
inline constexpr auto kCommands = [] {
  using enum Needs;
  using enum CommandRow::Kind;
  constexpr std::string_view kSelection = "&Edit/&Selection";
  return std::to_array<CommandRow>({
    {"&File", "file.new", "New", "Ctrl+Shift+N", Nothing},
    {"&File", "file.open", "Open…", "Ctrl+O", Nothing},
    {"&File", "file.recent", "Recent files and lessons", "", Nothing, Submenu},
    separatorIn("&File"),
    {"&File", "file.save", "Save", "Ctrl+S", Source},
    {"&File", "file.save-as", "Save as…", "Ctrl+Shift+S", Source},
    {"&File", "file.export", "Export…", "Ctrl+Shift+E"},
    separatorIn("&File"),
    {"&File", "file.close", "Close", "Ctrl+W", Source},
    {"&File", "file.quit", "Quit", "Ctrl+Q", Nothing},

    {"&Edit", "edit.undo", "Undo", "Ctrl+Z", Undo},
    {"&Edit", "edit.redo", "Redo", "Ctrl+Shift+Z; Ctrl+Y", Redo},
    separatorIn("&Edit"),
    {"&Edit", "edit.copy", "Copy", "Ctrl+C"},
    {"&Edit", "edit.find", "Find…", "Ctrl+F", Source},
    {"&Edit", "edit.replace", "Find and replace in the source…", "Ctrl+H", Source},
    separatorIn("&Edit"),
    {"&Edit", "edit.pipeline", "Edit the pipeline…", "Ctrl+E", Source},
    {"&Edit", "note.write", "Write a note", "Ctrl+N"},
    {"&Edit", "note.bookmark", "Bookmark this step", "Ctrl+D"},
    {kSelection, "selection.why", "Why is this here?", "W", Selection},
    {kSelection, "selection.why-not", "Why did a pass leave this?", "N", Selection},
    {kSelection, "selection.made-at", "Go to the step that made this", "M", Selection},
    {kSelection, "selection.made-from", "Go to what this was made from", "B", Selection},
    {kSelection, "selection.definition", "Go to the definition", "D; F12", Selection},
    {kSelection, "selection.uses", "List the uses", "U; Shift+F12", Selection},
    {kSelection, "selection.buffer", "Show the life of its buffer", "Y", Selection},
    {kSelection, "selection.source-line", "Show the source line", "L", Selection},
    {kSelection, "break.on-line", "Break on this source line", "F9", Selection},
    separatorIn("&Edit"),
    {"&Edit", "edit.settings", "Settings…", "Ctrl+,", Nothing},

    {"&Step", "step.next-rewrite", "Next rewrite", "Right; F10"},
    {"&Step", "step.previous-rewrite", "Previous rewrite", "Left; Shift+F10"},
    {"&Step", "step.next", "Next step, clean-ups too", "Shift+Right; F11"},
    {"&Step", "step.previous", "Previous step, clean-ups too", "Shift+Left; Shift+F11"},
    {"&Step", "step.next-pass", "Next pass", "Ctrl+Right"},
    {"&Step", "step.previous-pass", "Previous pass", "Ctrl+Left"},
    {"&Step", "step.first", "The input", "Home"},
    {"&Step", "step.last", "The result, beside the input", "End"},
    {"&Step", "step.go-to", "Go to a step…", "Ctrl+G"},
    separatorIn("&Step"),
    {"&Step", "step.next-copy", "Next copy; with Shift, the previous", "C", Steps, Action, "Shift+C"},
    {"&Step", "step.next-cast", "Next cast; with Shift, the previous", "T", Steps, Action, "Shift+T"},
    {"&Step", "step.next-hoist", "Next hoist; with Shift, the previous", "H", Steps, Action, "Shift+H"},
    {"&Step", "step.next-finding", "Next finding; with Shift, the previous", "F", Steps, Action, "Shift+F"},
    separatorIn("&Step"),
    {"&Step", "step.back", "Back to the last place", "Alt+Left"},
    {"&Step", "step.forward", "Forward to the next place", "Alt+Right"},
    {"&Step", "step.pin", "Pin this step, or unpin, to compare others with it", "P"},
    {"&Step", "step.play", "Play", "Space", Steps, Toggle},
    separatorIn("&Step"),
    {"&Step", "break.continue", "Continue; with Shift, backwards", "F5", Steps, Action, "Shift+F5"},
    {"&Step", "break.add", "Add a breakpoint…", "Ctrl+B"},

    {"&Run", "run.again", "Run again", "Ctrl+R", Source},
    {"&Run", "run.cancel", "Cancel the recording or the check", "Ctrl+.", Source},
    separatorIn("&Run"),
    {"&Run", "check.run", "Check the results", "F6"},
    {"&Run", "check.with-arguments", "Check with my own arguments…", "Shift+F6"},
    {"&Run", "check.reveal", "Go to the verdict", "V", Verdict},
    {"&Run", "check.run-step", "Run this step's IR, and show its values", "F7"},
    {"&Run", "check.demonstrate", "Demonstrate an unsafe finding", "F8"},
    {"&Run", "picture.next-op", "Run the next op in the memory picture", "]", Steps, Action, "["},
    separatorIn("&Run"),
    {"&Run", "run.suggest", "Find and test fixes", "Ctrl+T"},
    {"&Run", "run.fork", "Fork and compare…", "Ctrl+Shift+F"},
    {"&Run", "run.compare", "Compare with a session…", "Ctrl+Shift+O"},
    {"&Run", "run.bug-report", "Prepare a bug report…", "Ctrl+Alt+B"},

    {"&View", "view.commands", "Commands…", "Ctrl+K; Ctrl+Shift+P", Nothing},
    {"&View", "view.panels", "Panels", "", Nothing, Submenu},
    {"&View", "view.maximize", "Maximize the panel in use, or restore it", "Ctrl+M", Source},
    {"&View", "view.reset-layout", "Reset the layout", "Ctrl+Shift+0", Source},
    {"&View", "text.larger", "Larger text", "Ctrl++; Ctrl+=", Nothing},
    {"&View", "text.smaller", "Smaller text", "Ctrl+-", Nothing},
    separatorIn("&View"),
    {"&View", "lesson.layout", "Lesson layout, or full window", "Ctrl+Alt+L"},
    {"&View", "tour.next", "Next stop of the tour", "PgDown", Steps, Action, "PgUp"},
    {"&View", "tour.present", "Present", "Ctrl+F5"},
    {"&View", "tour.escape", "End the presentation, or deselect", "Esc", Nothing},

    {"&Help", "help.keys", "Keys", "F1", Nothing},
    {"&Help", "help.glossary", "Glossary", "Ctrl+F1", Nothing},
    {"&Help", "help.about", "About irscope", "Shift+F1", Nothing},
  });
}();
// clang-format on

/// An id from the table. Any other does not compile.
struct CommandId {
  consteval CommandId(const char *id)
      : row(&kCommands.at(std::ranges::find(kCommands, id, &CommandRow::id) - kCommands.begin())) {}

  const CommandRow *row;
};

} // namespace irscope::views
