#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "farol/light.hpp"
#include "render/shadow_view.hpp"

namespace farol::render {

/// Their faces fit the smallest atlas at the smallest size.
inline constexpr std::uint32_t max_shadowed_lights = 4096;

/// Of the lights that cast shadows and may light something in view, the most important.
struct ShadowChoice {
  std::vector<std::uint32_t> indices;  ///< In order.
  std::uint32_t left_out = 0;
};

ShadowChoice choose_shadowed_lights(std::span<const Light> lights, const ShadowView& view);

/// Whether one face holds its cone.
bool is_narrow(const Light& light);

}  // namespace farol::render
