#include "io/browser/supply.hpp"
#include "io/read_file.hpp"

namespace farol::io {

std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& /*error*/) {
  // A trailing slash is added and then removed, because a path that ends in a dot would otherwise keep one.
  return ("/" / path / "").lexically_normal().parent_path();
}

std::string read_bytes(const std::filesystem::path& path, Budget& budget) {
  std::error_code unused;
  const emscripten::val file = ask_supply("file", real_path(path, unused).string());
  budget.spend(file["length"].as<std::uint32_t>());
  std::string bytes;
  copy_into(bytes, file);
  return bytes;
}

}  // namespace farol::io
