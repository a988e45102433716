#pragma once

#include "protocol/Question.h"
#include "record/whynot/Inquiry.h"

namespace irscope::record {

std::unique_ptr<Inquiry> inquiryInto(Question question, Stepper &stepper);

} // namespace irscope::record
