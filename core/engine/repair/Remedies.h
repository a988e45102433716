#pragma once

#include "input/Settings.h"
#include "repair/Plan.h"
#include "repair/Probes.h"

namespace irscope::repair {

using input::isLowering;

/// The plans with one more change than `plan`, which came to `trial`.
std::vector<Plan> remediesFor(const Plan &plan, const PassesTrial &trial, const Specimen &specimen,
                              const PassSurvey &survey, std::span<const input::Setting> settings);

} // namespace irscope::repair
