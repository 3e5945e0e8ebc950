#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <format>
#include <ranges>

namespace farol::cli {
namespace {

Choices<bool> on_or_off() { return {{"on", true}, {"off", false}}; }

/// Thrown by the readers of values, which do not know their option.
struct BadValue : std::runtime_error {
  using runtime_error::runtime_error;
};

template <class T>
std::string list_of(const Choices<T>& choices) {
  std::string list;
  for (const auto& [name, value] : choices) list += (list.empty() ? "" : "|") + std::string(name);
  return list;
}

template <class T>
T choice(std::string_view text, const Choices<T>& choices) {
  for (const auto& [name, value] : choices) {
    if (name == text) return value;
  }
  throw BadValue(std::format("\"{}\" is none of {}", text, list_of(choices)));
}

template <class T>
T number(std::string_view text, T low, T high) {
  const std::string digits = CLI::detail::trim_copy(std::string(text));
  T value{};
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size() || !(value >= low && value <= high)) {
    throw BadValue(std::format("\"{}\" is not a {} from {} to {}", text,
                               std::is_integral_v<T> ? "whole number" : "number", low, high));
  }
  return value;
}

template <glm::length_t N, class T>
glm::vec<N, T> numbers(const std::string& text, char separator, T low, T high) {
  const std::vector<std::string> parts = CLI::detail::split(CLI::detail::to_lower(text), separator);
  if (parts.size() != N)
    throw BadValue(std::format("\"{}\" is not {} numbers with \"{}\" between them", text, N, separator));
  glm::vec<N, T> values;
  for (glm::length_t i = 0; i < N; ++i) values[i] = number(parts[i], low, high);
  return values;
}

/// Adds options to a command, under a heading of its help.
struct Section {
  CLI::App* command;
  std::string heading;

  CLI::Option* value(const std::string& name, const std::string& form, const std::string& help,
                     std::function<void(const std::string&)> read) const {
    const auto read_named = [name, read = std::move(read)](const std::string& text) {
      try {
        read(text);
      } catch (const BadValue& bad) {
        throw CLI::ValidationError(name, bad.what());
      }
    };
    return command->add_option_function<std::string>(name, read_named, help)
        ->type_name(form)
        ->group(heading)
        ->take_last();
  }

  template <class T>
  CLI::Option* one_of(const std::string& name, T& into, const Choices<T>& choices, const std::string& help) const {
    return value(name, list_of(choices), help,
                 [&into, choices](const std::string& text) { into = choice(text, choices); })
        ->default_str(std::string(name_in(choices, into)));
  }

  template <class Into, class T>
  CLI::Option* between(const std::string& name, const std::string& form, Into& into, T low, T high,
                       const std::string& help) const {
    return value(name, form, help, [&into, low, high](const std::string& text) { into = number(text, low, high); });
  }
};

void add_scene_options(CLI::App* command, Arguments& into) {
  const Section section{command, "Scene"};
  command->add_option("SCENE", into.scene, "A .gltf or .glb file, or demo:atrium, demo:corridor or demo:city")
      ->type_name("")
      ->required(command->get_name() != "info");
  command
      ->add_option("--root", into.roots,
                   "A folder in which the scene's URIs are followed, besides its own and the current one")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory.description(""))
      ->group(section.heading);
  section.value("--scene", "INDEX|NAME", "One of the file's scenes, in place of its default",
                [&](const std::string& text) { into.scene_in_file = text; });
  section.value("--variant", "NAME", "One of the file's sets of materials, which info lists",
                [&](const std::string& text) { into.variant = text; });
  CLI::Option* scatter = section.between("--scatter-lights", "N", into.scatter.count, 0U, Light::max_count,
                                         "Adds coloured lights inside the scene's bounds");
  section
      .between("--light-range", "METRES", into.scatter.range, 1e-6F, 1e9F, "Their range; by default about 16 overlap")
      ->needs(scatter);
  section.between("--seed", "S", into.scatter.seed, std::uint64_t{0}, UINT64_MAX, "Another scattering");
}

void add_camera_options(CLI::App* command, Arguments& into) {
  const Section section{command, "Camera"};
  const auto point = [&](const std::string& name, std::optional<glm::vec3>& point_into, const std::string& help) {
    return section.value(name, "X,Y,Z", help,
                         [&point_into](const std::string& text) { point_into = numbers<3>(text, ',', -1e12F, 1e12F); });
  };
  section
      .value("--size", "WxH", "In pixels",
             [&](const std::string& text) { into.size = numbers<2>(text, 'x', 1U, 16384U); })
      ->default_str("1920x1080");
  CLI::Option* camera =
      section.value("--camera", "INDEX|NAME", "One of the file's; by default its first, or a view of the whole scene",
                    [&](const std::string& text) { into.camera = text; });
  CLI::Option* eye = point("--eye", into.eye, "Where the camera is, with +Y up")->excludes(camera);
  point("--target", into.target, "What it looks at; by default the middle of the scene")->needs(eye);
  section.value("--fov", "DEGREES", "The vertical field of view",
                [&](const std::string& text) { into.vertical_fov = glm::radians(number(text, 0.001F, 179.0F)); });
}

void add_frame_options(CLI::App* command, Arguments& into) {
  const Section section{command, "Frame"};
  CullingOptions& culling = into.renderer.culling;
  const bool several = command->get_name() == "bench";
  section
      .value("--culling", list_of(strategies()),
             several ? "The strategies to time, with commas between them" : "How lights are found for a pixel",
             [&into, several](const std::string& text) {
               if (text.empty()) throw BadValue("it names no strategy");
               into.strategies.clear();
               for (const std::string& name : several ? CLI::detail::split(text, ',') : std::vector{text}) {
                 into.strategies.push_back(choice(name, strategies()));
               }
             })
      ->default_str("clustered");
  section
      .value("--grid", "XxYxZ", "The cells of grid",
             [&](const std::string& text) {
               culling.grid = numbers<3>(text, 'x', 1U, CullingOptions::max_grid_side);
               if (const Status valid = check(culling); !valid) throw BadValue(valid.error().message);
             })
      ->default_str("16x9x24");
  section.one_of("--slices", culling.slices, {{"exponential", Slices::exponential}, {"linear", Slices::linear}},
                 "The slices of grid");
  section.one_of("--tile-depth", culling.tile_depth, on_or_off(),
                 "Whether tiled narrows each tile to the depths that it shows");
  section.one_of("--msaa", into.renderer.samples, {{"1", 1U}, {"4", 4U}}, "Samples a pixel");
  section.one_of("--prepass", into.renderer.prepass, on_or_off(), "Whether depth is drawn first");
  section.one_of("--specialise", into.renderer.specialisation,
                 {{"on", Specialisation::blocking}, {"off", Specialisation::off}},
                 "Whether shaders leave out what the scene does not use");
  section
      .value("--shadows", list_of(on_or_off()), "Whether lights cast shadows; on for the demos",
             [&](const std::string& text) { into.shadows = choice(text, on_or_off()); })
      ->default_str("off");
  command->add_flag("--moving", into.moving, "Every light drifts")->group(section.heading);
}

void add_animation_options(CLI::App* command, Arguments& into) {
  const Section section{command, "Animation"};
  section.between("--time", "SECONDS", into.seconds, 0.0, 1e9, "The moment to show; by default the rest pose")
      ->each([&into](const std::string&) { into.time_given = true; });
  section.value("--animation", "INDEX|NAME|none", "One of the file's; by default all that can play together",
                [&](const std::string& text) { into.animation = text; });
  command->add_flag("--loop", into.loop, "Animations start again at their end, as they always do in view")
      ->group(section.heading);
  section.between("--turntable", "SECONDS", into.turntable_seconds, 1e-3, 1e9,
                  "The camera circles the scene once in this time");
  if (command->get_name() != "render") return;
  CLI::Option* sequence =
      section.value("--sequence", "FIRST:LAST", "Draws these frames; #### in the output's name becomes their numbers",
                    [&](const std::string& text) {
                      const glm::uvec2 ends = numbers<2>(text, ':', 0U, 99'999'999U);
                      if (ends.x > ends.y) throw BadValue(std::format("\"{}\" ends before it starts", text));
                      into.sequence = {ends.x, ends.y};
                    });
  section.between("--fps", "N", into.frames_per_second, 1e-3, 1e6, "Frame n shows the moment --time + n / N")
      ->default_str("30")
      ->needs(sequence);
}

void add_picture_options(CLI::App* command, Arguments& into) {
  const Section section{command, "Picture"};
  section
      .value("--exposure", "auto|FACTOR", "Luminance in cd/m² times this goes into the tone mapper",
             [&](const std::string& text) {
               into.exposure_given = true;
               if (text != "auto") into.exposure = number(text, 1e-12F, 1e12F);
             })
      ->default_str("auto");
  section.one_of("--tonemap", into.tone_mapper, tone_mappers(), "The tone mapper");
  section.between("--bloom", "STRENGTH", into.bloom, 0.0F, 1.0F, "The share of light that is scattered as glare");
  section.between("--ambient", "NITS", into.ambient_nits, 0.0F, 1e12F, "Uniform light from every side");
  section.value("--environment", "FILE|studio|none",
                "Light from an equirectangular .hdr or .exr; by default the studio, if the scene has no lights",
                [&](const std::string& text) { into.environment = text; });
  section.one_of("--background", into.background, backgrounds(), "What is seen where there is no surface");
  section.one_of("--dither", into.dither, on_or_off(), "Whether banding is hidden in 8-bit pictures");
  section.one_of("--show", into.show, views(), "The picture, or a diagnostic view");
  section.value("--stats", "FILE", "Writes statistics of the lists as JSON",
                [&](const std::string& text) { into.statistics = text; });
}

CLI::App* add_command(CLI::App& app, Command command, const std::string& name, const std::string& help,
                      Arguments& into) {
  CLI::App* added = app.add_subcommand(name, help)->callback([&into, command] { into.command = command; });
  add_scene_options(added, into);
  if (command == Command::info) return added;
  add_camera_options(added, into);
  add_frame_options(added, into);
  add_animation_options(added, into);
  add_picture_options(added, into);
  return added;
}

}  // namespace

std::variant<Arguments, int> parse_arguments(std::span<const char* const> words) {
  Arguments arguments;
  CLI::App app("A forward renderer for scenes with very many lights.", "farol");
  app.set_version_flag("--version", "farol " FAROL_VERSION);
  app.require_subcommand(0, 1);

  const Section render{add_command(app, Command::render, "render", "Draws a picture, or a sequence of them", arguments),
                       "Output"};
  render
      .value("-o,--output", "FILE", "A .png, or an .exr with luminance in cd/m²",
             [&](const std::string& text) {
               arguments.output = text;
               const std::string extension = CLI::detail::to_lower(arguments.output.extension().string());
               if (extension != ".png" && extension != ".exr")
                 throw BadValue(std::format("\"{}\" ends in neither .png nor .exr", text));
               arguments.output_is_exr = extension == ".exr";
             })
      ->required();

  const Section view{add_command(app, Command::view, "view", "Opens a window to fly through the scene", arguments),
                     "Output"};
  view.between("--frames", "N", arguments.frames, 1U, 1'000'000U,
               "Times the start and so many frames, prints JSON, and closes");

  const Section bench{add_command(app, Command::bench, "bench", "Times frames", arguments), "Output"};
  bench.command->add_flag("--json", arguments.json, "Prints a line of JSON for each strategy")->group(bench.heading);
  bench.between("--frames", "N", arguments.frames, 1U, 1'000'000U, "How many to time; by default two seconds' worth");
  bench
      .between("--slowest", "SECONDS", arguments.slowest_frame_seconds, 1e-6, 1e6,
               "A frame that takes longer is reported as too slow")
      ->default_str("10");

  add_command(app, Command::info, "info", "Describes the adapter, and a scene", arguments);

  try {
    app.parse(static_cast<int>(words.size()), words.data());
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command (render, view, bench or info)");
    if (arguments.eye && arguments.eye == arguments.target)
      throw CLI::ValidationError("--target", "it is the same point as --eye");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_usage;
  }
  arguments.renderer.culling.strategy = arguments.strategies.front();
  // One picture of no moment in particular shows the scene as it was modelled.
  arguments.at_rest = arguments.command == Command::render && !arguments.time_given && !arguments.sequence;
  return arguments;
}

}  // namespace farol::cli
