#pragma once
// Running the program as a user would.

#include <string>

#include "io/gltf_builder.hpp"

namespace farol::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string messages;
};

/// A test with a folder of its own, in which it runs the program.
class Program : public testing::Test {
 protected:
  /// `arguments` go through the shell, and may redirect the output.
  Outcome farol(const std::string& arguments);
  /// Expects success.
  Outcome must(const std::string& arguments);

  [[nodiscard]] std::string contents(std::string_view name) const { return contents_of(folder / name); }
  [[nodiscard]] HdrImage exr(std::string_view name) const;

  TemporaryFolder folder;
};

}  // namespace farol::test
