#pragma once
// What the command line and the panels call each choice.

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "farol/renderer.hpp"

namespace farol::frontend {

template <class T>
using Choices = std::vector<std::pair<std::string_view, T>>;

inline Choices<Culling> strategies() {
  return {{"clustered", Culling::clustered},
          {"grid", Culling::grid},
          {"tiled", Culling::tiled},
          {"object", Culling::object},
          {"none", Culling::none}};
}

inline Choices<ToneMapper> tone_mappers() {
  return {{"neutral", ToneMapper::neutral},
          {"agx", ToneMapper::agx},
          {"aces", ToneMapper::aces},
          {"none", ToneMapper::none}};
}

inline Choices<Background> backgrounds() {
  return {
      {"black", Background::black}, {"environment", Background::environment}, {"transparent", Background::transparent}};
}

inline Choices<Show> views() {
  return {{"shaded", Show::shaded},     {"heatmap", Show::heatmap},         {"cells", Show::cells},
          {"overdraw", Show::overdraw}, {"illuminance", Show::illuminance}, {"depth", Show::depth},
          {"normals", Show::normals}};
}

template <class T>
std::string_view name_in(const Choices<T>& choices, T value) {
  return std::ranges::find(choices, value, &Choices<T>::value_type::second)->first;
}

inline std::string_view name_of(Culling strategy) { return name_in(strategies(), strategy); }

}  // namespace farol::frontend
