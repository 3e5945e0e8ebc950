#include "cli/program.hpp"

#include <exception>
#include <new>

#include "cli/ineffective_options.hpp"
#include "cli/output_paths.hpp"
#include "cli/signals.hpp"

namespace farol::cli {

bool needs_large_buffers(const Scene& scene) {
  // At 100 bytes each, they leave a quarter of the default limit for masks.
  constexpr std::uint64_t most_triangles = 1'000'000;
  std::uint64_t triangles = scene.objects.size();
  for (const Mesh& mesh : scene.meshes.slots()) triangles += mesh.corner_count() / 3;
  for (const Object& object : scene.objects.slots()) {
    if (const Mesh* mesh = scene.meshes.find(object.mesh); mesh && object.pose) triangles += mesh->corner_count() / 3;
  }
  return triangles > most_triangles;
}

NativeDevice open_device(const Arguments& arguments, bool large_buffers) {
  constexpr std::uint32_t default_max_side = 8192;
  NativeDevice device =
      or_fail(NativeDevice::open({.timestamps = arguments.command != Command::render,
                                  .large_targets = std::max(arguments.size.x, arguments.size.y) > default_max_side,
                                  .large_buffers = large_buffers}));
  if (device.is_software()) tell("no GPU found, so using the software adapter " + device.adapter_name());
  return device;
}

Subject open_subject(const Arguments& arguments) {
  Subject subject = load_subject(arguments);
  if (is_lit_by_default(subject))
    tell("the scene has no lights, so the studio is lighting it; --environment changes that");
  for (const std::string& warning : ineffective_options(arguments, subject)) tell(warning);
  return subject;
}

int run_program(std::span<const char* const> words, const std::function<void(const Arguments&)>& command) {
  try {
    reserve_standard_streams();
    install_signal_handlers();
    const std::variant<Arguments, int> parsed = parse_arguments(words);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    check_outputs(std::get<Arguments>(parsed));
    command(std::get<Arguments>(parsed));
    return 0;
  } catch (const Failure& failure) {
    tell(failure.message);
    return failure.status;
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return exit_failure;
}

}  // namespace farol::cli
