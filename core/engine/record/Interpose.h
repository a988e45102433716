#pragma once

// For defining a function in place of MLIR's, and passing its calls on:
//
//     IRSCOPE_HOOK void Operation::erase() {
//       IRSCOPE_ORIGINAL(&Operation::erase);
//       original(this);
//     }

namespace irscope::record {

/// Finds MLIR's definition of the function that calls this one.
void *hiddenDefinition();

// The type by which a function is called. The object of a member function is its first parameter.
template <class Result, class... Parameters>
auto calledAs(Result (*)(Parameters...)) -> Result (*)(Parameters...);
template <class Result, class Object, class... Parameters>
auto calledAs(Result (Object::*)(Parameters...)) -> Result (*)(Object *, Parameters...);
template <class Result, class Object, class... Parameters>
auto calledAs(Result (Object::*)(Parameters...) const) -> Result (*)(const Object *, Parameters...);

/// Picks the one of several functions of a name that has these parameters.
template <class... Parameters> struct Overload {
  template <class Result> static auto of(Result (*function)(Parameters...)) -> decltype(function);
  template <class Result, class Object>
  static auto of(Result (Object::*function)(Parameters...)) -> decltype(function);
};

} // namespace irscope::record

// Declares `original`, with the type of the function that MLIR's header declares.
#define IRSCOPE_ORIGINAL(...)                                                                      \
  static const auto original = reinterpret_cast<decltype(irscope::record::calledAs(__VA_ARGS__))>( \
      irscope::record::hiddenDefinition())

// Only a function that is not inlined can find its own name.
#define IRSCOPE_HOOK [[gnu::noinline]]
