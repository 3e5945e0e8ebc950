#include "io/file.hpp"
#include "io/read_file.hpp"

namespace farol::io {

std::filesystem::path real_path(const std::filesystem::path& path, std::error_code& error) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
}

std::string read_bytes(const std::filesystem::path& path, Budget& budget) {
  // The size is read before opening, because opening a pipe would block and a device may never end.
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::not_supported) fail("cannot be read: it is not a regular file");
  if (error) fail("cannot be read: {}", error.message());
  require_at_most("size in bytes", size, max_file_bytes);
  budget.spend(size);

  const File file = open_file(path, "rb");
  if (!file) fail("cannot be read: {}", last_system_error().message());
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) fail("cannot be read: {}", last_system_error().message());
  return bytes;
}

}  // namespace farol::io
