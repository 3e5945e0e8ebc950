#include "cli/output_paths.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "cli/scene_files.hpp"
#include "cli/signals.hpp"
#include "farol/io.hpp"
#include "frontend/parse.hpp"

namespace farol::cli {
namespace {

namespace fs = std::filesystem;

/// `path`, and then the target of each symbolic link in turn. The last may not exist yet.
std::vector<fs::path> link_chain(const fs::path& path) {
  constexpr std::size_t max_links = 40;  // Linux's limit, which also ends a cycle.
  std::vector<fs::path> chain{path};
  std::error_code ignored;
  while (chain.size() <= max_links && fs::is_symlink(chain.back(), ignored))
    chain.push_back(chain.back().parent_path() / fs::read_symlink(chain.back(), ignored));
  return chain;
}

/// Equal for all paths to one file. A file that does not exist yet is known by its folder and its name.
struct FileIdentity {
  dev_t device = 0;
  ino_t inode = 0;
  std::string new_name;

  auto operator<=>(const FileIdentity&) const = default;
};

/// Returns nothing if the folder is missing, or for a device such as /dev/null, which holds no data to lose.
std::optional<FileIdentity> identify(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) == 0)
    return S_ISCHR(status.st_mode) ? std::nullopt : std::optional(FileIdentity{status.st_dev, status.st_ino});
  const fs::path target = link_chain(path).back();
  if (stat((target.parent_path() / ".").c_str(), &status) != 0) return {};
  return FileIdentity{status.st_dev, status.st_ino, target.filename().string()};
}

/// A file that the command reads or writes.
struct Use {
  std::string_view role;
  fs::path path;
};

/// The frames that can collide with another file: those whose name exists in the folder, and those that another output
/// leads to. Checking every frame would take minutes for the longest ranges.
std::set<std::uint32_t> frames_to_check(const Arguments& arguments) {
  const std::string pattern = arguments.output.filename().string();
  const std::size_t suffix = pattern.size() - 1 - pattern.rfind('#');
  const std::size_t prefix = pattern.find_last_not_of('#', pattern.rfind('#')) + 1;
  std::set<std::uint32_t> frames;
  const auto add_if_frame = [&](const fs::path& path) {
    const std::string name = path.filename().string();
    if (name.size() <= prefix + suffix) return false;
    const auto frame = to_number<std::uint32_t>(name.substr(prefix, name.size() - prefix - suffix));
    if (!frame || *frame < arguments.sequence->first || *frame > arguments.sequence->last) return false;
    if (path_of_frame(pattern, *frame) != name) return false;
    frames.insert(*frame);
    return true;
  };
  add_if_frame(link_chain(arguments.statistics).back());
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(arguments.output.parent_path() / ".", ignored)) {
    if (add_if_frame(path)) add_if_frame(link_chain(path).back());
  }
  return frames;
}

bool is_numbered(const Arguments& arguments) {
  return arguments.sequence && path_of_frame(arguments.output, 0) != arguments.output;
}

std::vector<Use> outputs_of(const Arguments& arguments) {
  std::vector<Use> outputs;
  if (is_numbered(arguments)) {
    for (const std::uint32_t frame : frames_to_check(arguments))
      outputs.push_back({"a frame of the sequence", path_of_frame(arguments.output, frame)});
  } else if (arguments.command == Command::render) {
    outputs.push_back({"the picture", arguments.output});
  }
  if (arguments.statistics.empty()) return outputs;
  // Replacing the file that stdout is redirected to would discard what was printed.
  const bool prints = arguments.command == Command::bench || arguments.frames;
  if (prints && !is_stream(arguments.statistics)) outputs.push_back({"standard output", "/dev/stdout"});
  outputs.push_back({"--stats", arguments.statistics});
  return outputs;
}

std::vector<Use> inputs_of(const Arguments& arguments) {
  std::vector<Use> inputs;
  if (!arguments.demo_name()) {
    inputs.push_back({"the scene", arguments.scene});
    for (fs::path& path : files_referred_to_by(arguments.scene))
      inputs.push_back({"a buffer or image of the scene", std::move(path)});
  }
  if (const std::string name = arguments.environment.value_or("none"); name != "none" && name != "studio")
    inputs.push_back({"the environment", name});
  return inputs;
}

[[noreturn]] void refuse(const Use& output, const Use& other) {
  // An input's path may come from the scene, so only its role is printed.
  throw Failure{std::format("{} \"{}\" is the same file as {}, and would overwrite it", output.role,
                            output.path.string(), other.role),
                exit_bad_usage};
}

void check_collisions(const Arguments& arguments) {
  std::map<FileIdentity, Use> written;
  bool replaces_a_file = false;
  for (const Use& output : outputs_of(arguments)) {
    const std::optional<FileIdentity> identity = identify(output.path);
    if (!identity) continue;
    if (const auto [earlier, is_new] = written.emplace(*identity, output); !is_new) refuse(output, earlier->second);
    replaces_a_file |= identity->new_name.empty();
  }
  // Listing the inputs takes a pass over the scene's JSON, and a new file cannot be one of them.
  if (!replaces_a_file) return;
  for (const Use& input : inputs_of(arguments)) {
    const std::optional<FileIdentity> identity = identify(input.path);
    if (identity && written.contains(*identity)) refuse(written.at(*identity), input);
  }
}

void require_writable(const fs::path& path) {
  const DeferSignals deferred(path);
  or_fail(check_writable(path));
}

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const auto is_descriptor = [&](const fs::path& link) {
    return fs::equivalent(link.parent_path(), "/dev/fd", ignored);
  };
  return fs::is_other(path, ignored) || std::ranges::any_of(link_chain(path), is_descriptor);
}

fs::path path_of_frame(const fs::path& pattern, std::uint32_t frame) {
  std::string name = pattern.filename().string();
  const std::size_t last = name.rfind('#');
  if (last == std::string::npos) return pattern;
  const std::size_t first = name.find_last_not_of('#', last) + 1;
  const std::size_t digits = last + 1 - first;
  return pattern.parent_path() / name.replace(first, digits, std::format("{:0{}}", frame, digits));
}

void check_outputs(const Arguments& arguments) {
  const std::optional<FrameRange>& frames = arguments.sequence;
  if (frames && frames->first != frames->last && !is_numbered(arguments))
    throw Failure{"--sequence needs #### in the output's name, where each frame's number goes", exit_bad_usage};
  check_collisions(arguments);
  if (arguments.command == Command::render)
    require_writable(frames ? path_of_frame(arguments.output, frames->first) : arguments.output);
  if (!arguments.statistics.empty()) require_writable(arguments.statistics);
}

}  // namespace farol::cli
