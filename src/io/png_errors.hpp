#pragma once
// By default libpng prints its errors and warnings. These handlers keep it quiet and catch its longjmp.

#include <png.h>

#include <csetjmp>
#include <string>

namespace farol::io {

/// The error handler of a `png_struct` whose error pointer is a `std::string`.
[[noreturn]] inline void keep_png_error(png_structp png, png_const_charp message) {
  *static_cast<std::string*>(png_get_error_ptr(png)) = message;
  png_longjmp(png, 1);
}

inline void drop_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

/// Whether `calls` ran without an error. An error leaves them by longjmp, so they must hold nothing that has
/// a destructor.
template <class Calls>
bool png_succeeds(png_structp png, const Calls& calls) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  calls();
  return true;
}

}  // namespace farol::io
