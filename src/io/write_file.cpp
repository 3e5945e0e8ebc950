// A file is written beside its destination and renamed onto it, so that a reader sees the old file or the new one.

#include <format>
#include <optional>
#include <random>

#include "farol/io.hpp"
#include "io/file.hpp"

namespace farol {
namespace {

namespace fs = std::filesystem;

/// As many as Linux follows.
constexpr int max_links = 40;

/// Whether `path` stands for a descriptor that is already open, as /dev/stdout does.
bool names_descriptor(const fs::path& path) {
  std::error_code ignored;
  const std::string folder = fs::canonical(path.parent_path(), ignored).generic_string();
  return folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
}

/// The file to replace, behind any links. Nothing for a device or a pipe, which must be written in place.
std::optional<fs::path> replaceable_file(fs::path path) {
  std::error_code ignored;
  for (int link = 0; link < max_links && !names_descriptor(path); ++link) {
    const fs::file_status status = fs::symlink_status(path, ignored);
    if (fs::is_regular_file(status) || status.type() == fs::file_type::not_found) return path;
    if (!fs::is_symlink(status)) break;
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return std::nullopt;
}

std::error_code write_stream(const fs::path& path, const char* mode, std::string_view bytes) {
  io::File file = io::open_file(path, mode);
  const bool written = file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                       std::fclose(file.release()) == 0;
  return written ? std::error_code() : io::last_system_error();
}

/// The next contents of a file, which vanish unless they are published.
class Draft {
 public:
  explicit Draft(const fs::path& target)
      : target_(target), path_(target.parent_path() / std::format(".farol-{:08x}.tmp", std::random_device()())) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  [[nodiscard]] std::error_code write(std::string_view bytes) const {
    if (!target_.has_filename()) return std::make_error_code(std::errc::no_such_file_or_directory);
    // A rename would replace even a file that is write-protected.
    if (!io::open_file(target_, "r+b") && errno != ENOENT) return io::last_system_error();
    return write_stream(path_, "wbx", bytes);
  }

  [[nodiscard]] std::error_code publish() const {
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); !error)
      fs::permissions(path_, old.permissions(), error);
    fs::rename(path_, target_, error);
    return error;
  }

 private:
  fs::path target_;
  fs::path path_;
};

Status status_of(const fs::path& path, std::error_code error) {
  if (!error) return {};
  return Error{std::format("{}: cannot be written: {}", path.string(), error.message())};
}

}  // namespace

Status write_file(const fs::path& path, std::string_view bytes) {
  const std::optional<fs::path> target = replaceable_file(path);
  if (!target) return status_of(path, write_stream(path, "ab", bytes));
  const Draft draft(*target);
  const std::error_code error = draft.write(bytes);
  return status_of(path, error ? error : draft.publish());
}

Status check_writable(const fs::path& path) {
  if (const std::optional<fs::path> target = replaceable_file(path)) return status_of(path, Draft(*target).write({}));
  // Opening and closing a pipe would tell its reader that the output has ended.
  if (std::error_code ignored; fs::is_fifo(path, ignored)) return {};
  return status_of(path, write_stream(path, "ab", {}));
}

}  // namespace farol
