#include <exception>
#include <iostream>
#include <new>

#include "cli/commands.hpp"

namespace farol::cli {

void tell(std::string_view message) { std::cerr << "farol: " << message << '\n'; }

NativeDevice open_device(const Arguments& arguments) {
  constexpr std::uint32_t default_max_side = 8192;
  NativeDevice device =
      or_fail(NativeDevice::open({.timestamps = arguments.command != Command::render,
                                  .large_targets = std::max(arguments.size.x, arguments.size.y) > default_max_side}));
  if (device.is_software()) tell("no GPU found, so using the software adapter " + device.adapter_name());
  return device;
}

Subject open_subject(const Arguments& arguments) {
  Subject subject = load_subject(arguments);
  if (is_lit_by_default(subject))
    tell("the scene has no lights, so the studio is lighting it; --environment changes that");
  return subject;
}

namespace {

int run(int argc, char** argv) {
  const std::variant<Arguments, int> parsed = parse_arguments(argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& arguments = std::get<Arguments>(parsed);
  switch (arguments.command) {
    case Command::render:
      run_render(arguments);
      break;
    case Command::bench:
      run_bench(arguments);
      break;
    case Command::info:
      run_info(arguments);
      break;
  }
  return 0;
}

}  // namespace
}  // namespace farol::cli

int main(int argc, char** argv) {
  using farol::cli::tell;
  try {
    return farol::cli::run(argc, argv);
  } catch (const farol::cli::Failure& failure) {
    tell(failure.message);
    return failure.status;
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return farol::cli::exit_failure;
}
