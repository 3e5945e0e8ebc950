#include "io/read_file.hpp"

namespace farol::io {

std::string read_file(const std::filesystem::path& path, Budget& budget) {
  std::string bytes = read_bytes(path, budget);
  if (bytes.starts_with("version https://git-lfs.")) {
    fail("is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`");
  }
  return bytes;
}

}  // namespace farol::io
