// Stand-ins for the parts of libc++ that make std::format cost a module 100 kB gzipped. The linker puts them in place:
// see `farol_add_wasm_module`.

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

std::to_chars_result print(char* first, char* last, const char* pattern, double number, int precision) {
  std::string text(std::snprintf(nullptr, 0, pattern, precision, number), '\0');
  if (std::ssize(text) > last - first) return {last, std::errc::value_too_large};
  std::snprintf(text.data(), text.size() + 1, pattern, precision, number);
  return {std::ranges::copy(text, first).out};
}

}  // namespace

// These give the same digits as libc++'s, without its tables.
std::to_chars_result print_fixed(char*, char*, double, int) asm("__wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj");
std::to_chars_result print_fixed(char* first, char* last, double number, int precision) {
  return print(first, last, "%.*f", number, precision);
}

std::to_chars_result print_scientific(char*, char*, double, int) asm("__wrap__ZNSt3__218__d2exp_buffered_nEPcS0_dj");
std::to_chars_result print_scientific(char* first, char* last, double number, int precision) {
  return print(first, last, "%.*e", number, precision);
}

// std::locale's constructor brings in every facet. Only streams and the format `{:L}` call it, and farol has neither.
void* make_locale(void*) asm("__wrap__ZNSt3__26localeC1Ev");
void* make_locale(void*) { std::abort(); }
