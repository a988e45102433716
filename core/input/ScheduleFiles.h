#pragma once

#include "session/Recording.h"

#include <span>

namespace irscope::input {

inline constexpr std::string_view kPreloadPass = "transform-preload-library";
inline constexpr std::string_view kPreloadOption = "transform-library-paths";

/// The schedule files that `pipeline` preloads: those of `held` that it names, and the others from
/// disk. A file that holds no schedule is left out, since the pipeline may be a stranger's.
std::vector<ScheduleFile> scheduleFilesOf(std::string_view pipeline,
                                          std::span<const ScheduleFile> held = {});

/// Whether `path` is the file or its folder.
bool isNamedBy(const ScheduleFile &file, std::string_view path);

/// Whether `pipeline` runs transform ops. Those come out of a file, and can run any pass.
bool runsSchedule(std::string_view pipeline);

} // namespace irscope::input
