#pragma once

#include <gtest/gtest.h>

#include <glm/glm.hpp>
#include <string>

#include "farol/result.hpp"

namespace farol::test {

/// The error's message, or "" for a success.
template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "" : result.error().message;
}

/// Whether two glm vectors differ by at most `tolerance` in every component.
template <class Vector>
testing::AssertionResult is_near(const Vector& actual, const Vector& expected, double tolerance = 1e-5) {
  for (glm::length_t i = 0; i < Vector::length(); ++i) {
    if (glm::abs(actual[i] - expected[i]) <= tolerance) continue;
    return testing::AssertionFailure() << "component " << i << " is " << actual[i] << ", not " << expected[i];
  }
  return testing::AssertionSuccess();
}

}  // namespace farol::test
