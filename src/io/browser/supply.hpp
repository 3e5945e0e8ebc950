#pragma once
// A page fetches and decodes asynchronously, but the reader is synchronous. So the reader asks `Module.supply` (see
// web/src/supply.ts), which starts to fetch whatever it lacks. When that has arrived, the page runs the reader again.

#include <emscripten/val.h>

#include <exception>
#include <string>
#include <string_view>

#include "io/failure.hpp"

namespace farol::io {

/// Abandons an attempt at reading, because some data has not arrived yet.
class Waiting : public std::exception {};

/// What a method of the supply returns. Throws `Waiting` for `undefined`, and `Failure` for a string.
template <class... Arguments>
emscripten::val ask_supply(const char* method, const Arguments&... arguments) {
  using emscripten::val;
  val answer = val::module_property("supply").call<val>(method, arguments...);
  if (answer.isUndefined()) throw Waiting();
  if (answer.isString()) fail("{}", printable(answer.as<std::string>()));
  return answer;
}

/// A `Uint8Array` view of wasm memory. It is valid until the next allocation, which may grow that memory.
inline auto view_of(std::string_view bytes) {
  return emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data()));
}

/// Fills a string or a vector with the bytes of a `Uint8Array`.
template <class Container>
void copy_into(Container& into, const emscripten::val& bytes) {
  constexpr std::size_t item_size = sizeof(typename Container::value_type);
  into.resize(bytes["length"].as<std::size_t>() / item_size);
  const emscripten::val memory(view_of({reinterpret_cast<const char*>(into.data()), into.size() * item_size}));
  memory.call<void>("set", bytes);
}

}  // namespace farol::io
