#pragma once

#include <stdexcept>
#include <string>

namespace scheno {

#ifdef SCHENO_ENABLE_ASSERTIONS
constexpr bool kAssertionsEnabled = true;
#else
constexpr bool kAssertionsEnabled = false;
#endif

[[noreturn]] inline void throw_assertion_failure(const char* condition, const char* file,
                                                 int line) {
  throw std::logic_error(std::string(file) + ":" + std::to_string(line) +
                         ": assertion failed: " + condition);
}

}  // namespace scheno

// Checks an invariant in the test build. Other builds compile `condition` but do not evaluate it.
#define SCHENO_ASSERT(condition)                  \
  ((!::scheno::kAssertionsEnabled || (condition)) \
       ? static_cast<void>(0)                     \
       : ::scheno::throw_assertion_failure(#condition, __FILE__, __LINE__))
