#pragma once

#include "record/whynot/Inquiry.h"
#include "trace/Question.h"

namespace irscope::record {

std::unique_ptr<Inquiry> inquiryInto(Question question, Stepper &stepper);

} // namespace irscope::record
