// A file is written beside its destination and renamed onto it, so that a reader sees the old file or the new one.

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include <format>
#include <optional>
#include <random>
#include <utility>

#include "farol/io.hpp"
#include "io/file.hpp"

namespace farol {
namespace {

namespace fs = std::filesystem;

/// Linux follows at most this many symbolic links in a row.
constexpr int max_links = 40;

/// Whether `path` stands for a descriptor that is already open, as /dev/stdout does.
bool names_descriptor(const fs::path& path) {
  std::error_code ignored;
  const std::string folder = fs::canonical(path.parent_path(), ignored).generic_string();
  return folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
}

/// The file to replace, after following links. Returns nothing for a device or a pipe, which is written in place.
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

#ifdef __linux__
/// A file without a name, which the kernel removes however the process ends. Not every file system supports one.
class UnnamedFile {
 public:
  UnnamedFile() = default;
  UnnamedFile(const UnnamedFile&) = delete;
  UnnamedFile& operator=(const UnnamedFile&) = delete;
  ~UnnamedFile() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  /// Returns whether it could be made.
  bool open_in(const fs::path& folder) {
    descriptor_ = open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    // A chroot may have no /proc.
    if (descriptor_ >= 0 && access(path().c_str(), W_OK) != 0) close(std::exchange(descriptor_, -1));
    return descriptor_ >= 0;
  }

  [[nodiscard]] fs::path path() const { return std::format("/proc/self/fd/{}", descriptor_); }

  /// Does nothing if it is not open.
  [[nodiscard]] std::error_code link_as(const fs::path& name) const {
    if (descriptor_ < 0 || linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) return {};
    return io::last_system_error();
  }

 private:
  int descriptor_ = -1;
};
#else
/// Other systems have no unnamed files that can be given a name later.
struct UnnamedFile {
  static bool open_in(const fs::path&) { return false; }
  static fs::path path() { return {}; }
  static std::error_code link_as(const fs::path&) { return {}; }
};
#endif

/// The new contents of a file, which are discarded unless they are published.
class TemporaryFile {
 public:
  explicit TemporaryFile(const fs::path& target)
      : target_(target), path_(target.parent_path() / std::format(".farol-{:08x}.tmp", std::random_device()())) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  [[nodiscard]] std::error_code write(std::string_view bytes) {
    if (!target_.has_filename()) return std::make_error_code(std::errc::no_such_file_or_directory);
    // A rename would replace even a file that is write-protected.
    if (!io::open_file(target_, "r+b") && errno != ENOENT) return io::last_system_error();
    return unnamed_.open_in(path_.parent_path()) ? write_stream(unnamed_.path(), "wb", bytes)
                                                 : write_stream(path_, "wbx", bytes);
  }

  [[nodiscard]] std::error_code publish() const {
    // A link cannot replace the target, so even an unnamed file has the temporary name for a moment.
    std::error_code error = unnamed_.link_as(path_);
    if (error) return error;
    if (const fs::file_status old = fs::status(target_, error); !error)
      fs::permissions(path_, old.permissions(), error);
    fs::rename(path_, target_, error);
    return error;
  }

 private:
  fs::path target_;
  fs::path path_;
  UnnamedFile unnamed_;
};

Status status_of(const fs::path& path, std::error_code error) {
  if (!error) return {};
  return Error{std::format("{}: cannot be written: {}", path.string(), error.message())};
}

}  // namespace

Status write_file(const fs::path& path, std::string_view bytes) {
  const std::optional<fs::path> target = replaceable_file(path);
  if (!target) return status_of(path, write_stream(path, "ab", bytes));
  TemporaryFile temporary(*target);
  const std::error_code error = temporary.write(bytes);
  return status_of(path, error ? error : temporary.publish());
}

Status check_writable(const fs::path& path) {
  if (const std::optional<fs::path> target = replaceable_file(path))
    return status_of(path, TemporaryFile(*target).write({}));
  // Opening and closing a pipe would tell its reader that the output has ended.
  if (std::error_code ignored; fs::is_fifo(path, ignored)) return {};
  return status_of(path, write_stream(path, "ab", {}));
}

}  // namespace farol
