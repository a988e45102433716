#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace irscope::views {

/// What must be there for a command to be enabled.
enum class Needs : uint8_t { Nothing, Source, Steps, Selection, Verdict };

struct CommandRow {
  enum Kind : uint8_t {
    Action,
    Toggle,
    Choice,  ///< One of those in its menu is checked.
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
};

constexpr CommandRow separatorIn(std::string_view menu) {
  return {.menu = menu, .kind = CommandRow::Separator};
}

// clang-format off
/// In the order of the menus. Each panel also gets a command, "panel.NAME", from Panels.def.
inline constexpr auto kCommands = [] {
  using enum Needs;
  using enum CommandRow::Kind;
  constexpr std::string_view kMarks = "&Step/Copies, casts, hoists and findings";
  return std::to_array<CommandRow>({
    {"&File", "file.new", "New scratch buffer", "Ctrl+Shift+N", Nothing},
    {"&File", "file.open", "Open…", "Ctrl+O", Nothing},
    {"&File", "file.open-folder", "Open a folder of runs or dumps…", "Ctrl+Alt+R", Nothing},
    {"&File", "file.recent", "Open recent", "", Nothing, Submenu},
    {"&File", "file.save-session", "Save session…", "Ctrl+Shift+S"},
    {"&File", "file.save-source", "Save source", "Ctrl+S", Source},
    separatorIn("&File"),
    {"&File", "export.graph", "Export the graph…", "Ctrl+Shift+G"},
    {"&File", "export.replay", "Export a web page or slides…", "Ctrl+Shift+E"},
    {"&File", "export.ir", "Export this step's IR…", "Ctrl+Shift+I"},
    {"&File", "export.lit-test", "Export a lit test…", "Ctrl+Shift+L"},
    {"&File", "export.report", "Export the report…", "Ctrl+Shift+M"},
    {"&File", "export.reproducer", "Save a reproducer…", "Ctrl+Shift+R"},
    {"&File", "export.bug-report", "Prepare a bug report…", "Ctrl+Alt+B"},
    separatorIn("&File"),
    {"&File", "file.close", "Close", "Ctrl+W", Source},
    {"&File", "file.quit", "Quit", "Ctrl+Q", Nothing},

    {"&Run", "run.again", "Run again", "Ctrl+R", Source},
    {"&Run", "run.edit-pipeline", "Edit the pipeline…", "Ctrl+E", Source},
    {"&Run", "run.cancel", "Cancel the recording or the check", "Ctrl+.", Source},
    separatorIn("&Run"),
    {"&Run", "check.run", "Check the results", "F6"},
    {"&Run", "check.with-arguments", "Check with my own arguments…", "Shift+F6"},
    {"&Run", "check.reveal", "Go to the verdict", "V", Verdict},
    {"&Run", "check.run-step", "Run this step's IR, and show its values", "F7"},
    {"&Run", "check.demonstrate", "Demonstrate an unsafe finding", "F8"},
    {"&Run", "picture.next-op", "Run the next op in the picture", "]"},
    {"&Run", "picture.previous-op", "Take back the last op in the picture", "["},
    separatorIn("&Run"),
    {"&Run", "run.fork", "Fork and compare…", "Ctrl+Shift+F"},
    {"&Run", "run.compare", "Compare with a session…", "Ctrl+Shift+O"},
    {"&Run", "run.suggest", "Suggest changes", "Ctrl+T"},
    {"&Run", "run.undo-suggestion", "Undo the applied suggestion", "Ctrl+Shift+T", Source},

    {"&Step", "step.next-rewrite", "Next rewrite", "Right; F10"},
    {"&Step", "step.previous-rewrite", "Previous rewrite", "Left; Shift+F10"},
    {"&Step", "step.next", "Next step, clean-ups too", "Shift+Right; F11"},
    {"&Step", "step.previous", "Previous step, clean-ups too", "Shift+Left; Shift+F11"},
    {"&Step", "step.next-pass", "Next pass", "Ctrl+Right"},
    {"&Step", "step.previous-pass", "Previous pass", "Ctrl+Left"},
    {"&Step", "step.first", "First step", "Home"},
    {"&Step", "step.last", "Last step", "End"},
    {"&Step", "step.go-to", "Go to a step…", "Ctrl+G"},
    {"&Step", "step.stop-at-clean-ups", "Stop at clean-ups", "Ctrl+U", Steps, Toggle},
    {kMarks, "step.next-copy", "Next copy", "C"},
    {kMarks, "step.previous-copy", "Previous copy", "Shift+C"},
    {kMarks, "step.next-cast", "Next cast", "T"},
    {kMarks, "step.previous-cast", "Previous cast", "Shift+T"},
    {kMarks, "step.next-hoist", "Next hoist", "H"},
    {kMarks, "step.previous-hoist", "Previous hoist", "Shift+H"},
    {kMarks, "step.next-finding", "Next finding", "F"},
    {kMarks, "step.previous-finding", "Previous finding", "Shift+F"},
    separatorIn("&Step"),
    {"&Step", "step.back", "Back to the last place", "Alt+Left"},
    {"&Step", "step.forward", "Forward to the next place", "Alt+Right"},
    {"&Step", "step.pin", "Pin this step, or unpin, to compare others with it", "P"},
    separatorIn("&Step"),
    {"&Step", "play.toggle", "Play", "Space", Steps, Toggle},
    {"&Step/Speed", "play.speed-1", "Play 1 a second", "Alt+1", Nothing, Choice},
    {"&Step/Speed", "play.speed-2", "Play 2 a second", "Alt+2", Nothing, Choice},
    {"&Step/Speed", "play.speed-5", "Play 5 a second", "Alt+3", Nothing, Choice},
    {"&Step/Speed", "play.speed-20", "Play 20 a second", "Alt+4", Nothing, Choice},
    separatorIn("&Step"),
    {"&Step", "break.continue", "Continue", "F5"},
    {"&Step", "break.reverse-continue", "Reverse-continue", "Shift+F5"},
    {"&Step", "break.add", "Add a breakpoint…", "Ctrl+B"},
    {"&Step", "break.remove-all", "Remove all breakpoints", "Ctrl+Shift+B"},

    {"S&election", "selection.why", "Why is this here?", "W", Selection},
    {"S&election", "selection.why-not", "Why did a pass leave this?", "N", Selection},
    {"S&election", "selection.made-at", "Go to the step that made this", "M", Selection},
    {"S&election", "selection.made-from", "Go to what this was made from", "B", Selection},
    {"S&election", "selection.definition", "Go to the definition", "D; F12", Selection},
    {"S&election", "selection.uses", "List the uses", "U; Shift+F12", Selection},
    {"S&election", "selection.buffer", "Show the life of its buffer", "Y", Selection},
    {"S&election", "selection.source-line", "Show the source line", "L", Selection},
    separatorIn("S&election"),
    {"S&election", "break.on-line", "Break on this source line", "F9", Selection},
    {"S&election", "break.on-name", "Break on ops of this name", "Shift+F9", Selection},
    {"S&election", "break.on-change", "Watch for changes", "Ctrl+F9", Selection},
    {"S&election", "break.on-alias", "Watch for two values to alias", "A", Selection},
    separatorIn("S&election"),
    {"S&election", "selection.copy", "Copy", "Ctrl+C"},
    {"S&election", "selection.find", "Find…", "Ctrl+F", Source},
    {"S&election", "source.replace", "Find and replace in the source…", "Ctrl+H", Source},
    {"S&election", "view.caret", "Move a caret through the IR", "Alt+C"},

    {"&View", "view.commands", "Commands…", "Ctrl+Shift+P; Ctrl+K", Nothing},
    {"&View", "view.maximize", "Maximize the panel in use, or restore it", "Ctrl+M", Source},
    {"&View/Panels", "view.filter-steps", "Filter the steps", "Ctrl+L"},
    {"&View/Panels", "view.hide-panel", "Hide the panel in use", "Ctrl+Shift+W", Source},
    {"&View/Panels", "view.reset-layout", "Reset the layout", "Ctrl+Shift+0", Source},
    separatorIn("&View/Panels"),
    separatorIn("&View"),
    {"&View", "view.wrap", "Wrap long lines", "Alt+Z", Nothing, Toggle},
    {"&View", "view.shorten-types", "Shorten long types", "Alt+T", Nothing, Toggle},
    {"&View", "view.show-unchanged", "Show unchanged stretches", "Alt+U", Nothing, Toggle},
    {"&View", "view.number-as-printed", "Number lines as printed, not by source line", "Alt+N", Nothing, Toggle},
    {"&View/Graph", "graph.before", "Graph before the step", "1"},
    {"&View/Graph", "graph.after", "Graph after the step", "2"},
    {"&View/Graph", "graph.change", "Graph of the change", "3"},
    {"&View/Graph", "graph.whole", "Graph of the whole function", "4"},
    {"&View/Graph", "graph.fit", "Fit the graph", "0"},
    {"&View/Graph", "graph.zoom-in", "Zoom into the graph", "+; ="},
    {"&View/Graph", "graph.zoom-out", "Zoom out of the graph", "-"},
    separatorIn("&View"),
    {"&View", "text.larger", "Larger text", "Ctrl++; Ctrl+=", Nothing},
    {"&View", "text.smaller", "Smaller text", "Ctrl+-", Nothing},
    {"&View", "text.normal", "Normal text", "Ctrl+0", Nothing},
    {"&View", "text.size", "Text size", "", Nothing, Submenu},
    {"&View", "theme.system", "Theme of the system", "Alt+Shift+S", Nothing, Choice},
    {"&View", "theme.light", "Light theme", "Alt+Shift+L", Nothing, Choice},
    {"&View", "theme.dark", "Dark theme", "Alt+Shift+D", Nothing, Choice},

    {"&Lessons", "lesson.installed", "Open a lesson", "", Nothing, Submenu},
    {"&Lessons", "lesson.open", "Open your own lesson…", "Ctrl+Alt+O", Nothing},
    separatorIn("&Lessons"),
    {"&Lessons", "note.bookmark", "Bookmark this step", "Ctrl+D"},
    {"&Lessons", "note.write", "Write a note…", "Ctrl+N"},
    {"&Lessons", "lesson.save", "Save as a lesson…", "Ctrl+Alt+S"},
    separatorIn("&Lessons"),
    {"&Lessons", "lesson.layout", "Lesson layout, or full window", "Ctrl+Alt+L"},
    {"&Lessons", "tour.next", "Next stop of the tour", "PgDown"},
    {"&Lessons", "tour.previous", "Previous stop of the tour", "PgUp"},
    {"&Lessons", "tour.present", "Present", "Ctrl+F5"},
    {"&Lessons", "tour.escape", "End the presentation, or deselect", "Esc", Nothing},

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
