#include "trace/Question.h"

#include <iomanip>
#include <sstream>

namespace irscope {

std::string Question::spelled() const {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << std::quoted(pass);
  for (const Site &site : sites)
    text << ' ' << raw(site.op) << ' ' << site.line << ' ' << site.column << ' '
         << std::quoted(site.name);
  return text.str();
}

Question Question::read(const std::string &spelled) {
  std::istringstream text(spelled);
  Question question;
  text >> std::quoted(question.pass);
  uint32_t op = 0;
  for (Site site; text >> op >> site.line >> site.column >> std::quoted(site.name);) {
    site.op = OpId{op};
    question.sites.push_back(site);
  }
  return question;
}

} // namespace irscope
