#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <format>
#include <iostream>
#include <sstream>

#include "cli/console.hpp"
#include "cli/output_paths.hpp"
#include "frontend/parse.hpp"

namespace farol::cli {
namespace {

/// Adds options to a command, under a heading of its help.
struct Section {
  CLI::App* command;
  std::string heading;

  CLI::Option* value(const std::string& name, const std::string& syntax, const std::string& help,
                     std::function<void(const std::string&)> read) const {
    const auto read_named = [name, read = std::move(read)](const std::string& text) {
      try {
        read(text);
      } catch (const BadValue& bad) {
        throw CLI::ValidationError(name, bad.what());
      }
    };
    return command->add_option_function<std::string>(name, read_named, help)
        ->type_name(syntax)
        ->group(heading)
        ->take_last();
  }

  template <class Into, class T>
  CLI::Option* between(const std::string& name, const std::string& syntax, Into& into, T low, T high,
                       const std::string& help) const {
    return value(name, syntax, help,
                 [&into, low, high](const std::string& text) { into = parse_number(text, low, high); });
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
}

void add_camera_options(CLI::App* command, Arguments& into) {
  const Section section{command, "Camera"};
  const auto point = [&](const std::string& name, std::optional<glm::dvec3>& point_into, const std::string& help) {
    return section.value(name, "X,Y,Z", help, [&point_into](const std::string& text) {
      point_into = parse_numbers<3>(text, ',', -1e12, 1e12);
    });
  };
  section
      .value("--size", "WxH", "The picture's size in pixels",
             [&](const std::string& text) { into.size = parse_numbers<2>(text, 'x', 1U, 16384U); })
      ->default_str("1920x1080");
  CLI::Option* camera = section.value("--camera", "INDEX|NAME",
                                      "One of the file's cameras; by default its first, or a view of the whole scene",
                                      [&](const std::string& text) { into.camera = text; });
  CLI::Option* eye = point("--eye", into.eye, "Where the camera is, with +Y up")->excludes(camera);
  point("--target", into.target, "What it looks at; by default the middle of the scene")->needs(eye);
  section.value("--fov", "DEGREES", "The vertical field of view",
                [&](const std::string& text) { into.vertical_fov = glm::radians(parse_number(text, 0.001F, 179.0F)); });
}

/// `bench` takes a list of strategies where the other commands take one.
void give_strategies(const Setting& culling, const std::string& list, Arguments& into) {
  if (list.empty()) throw BadValue("it names no strategy");
  into.strategies.clear();
  for (const std::string_view name : split(list, ',')) {
    into.give(culling, name);
    into.strategies.push_back(into.renderer.culling.strategy);
  }
}

void add_setting(CLI::App* command, const Setting& setting, Arguments& into) {
  const Section section{command, std::string(setting.group)};
  const std::string name = std::format("--{}", setting.name);
  std::string help(setting.help);
  if (setting.value.syntax.empty()) {
    const auto give = [&](std::int64_t count) { into.give(setting, count > 0 ? "on" : "off"); };
    command->add_flag_function(name, give, help)->group(section.heading);
    return;
  }
  const bool takes_list = setting.name == "culling" && command->get_name() == "bench";
  if (takes_list) help = "The strategies to time, with commas between them";
  if (setting.per_scene) help += "; the demos have their own defaults";
  const auto give = [&setting, &into, takes_list](const std::string& text) {
    takes_list ? give_strategies(setting, text, into) : into.give(setting, text);
  };
  section.value(name, setting.value.syntax, help, give)->default_str(setting.value.format({}));
}

void add_animation_options(CLI::App* command, Arguments& into) {
  const Section section{command, "Animation"};
  section.between("--time", "SECONDS", into.seconds, 0.0, 1e9, "The moment to show; by default the rest pose");
  section.value("--animation", "INDEX|NAME|none", "One of the file's animations; by default all that can play together",
                [&](const std::string& text) { into.animation = text; });
  command->add_flag("--loop", into.loop, "Animations start again at their end, as they always do in view")
      ->group(section.heading);
  section.between("--turntable", "SECONDS", into.turntable_seconds, 1e-3, 1e9,
                  "The camera circles the scene once in this time");
  if (command->get_name() != "render") return;
  CLI::Option* sequence =
      section.value("--sequence", "FIRST:LAST", "Draws these frames; #### in the output's name becomes their numbers",
                    [&](const std::string& text) {
                      const glm::uvec2 ends = parse_numbers<2>(text, ':', 0U, 99'999'999U);
                      if (ends.x > ends.y) throw BadValue(std::format("\"{}\" ends before it starts", text));
                      into.sequence = {ends.x, ends.y};
                    });
  section.between("--fps", "N", into.frames_per_second, 1e-3, 1e6, "Frame n shows the moment --time + n / N")
      ->default_str("30")
      ->needs(sequence);
}

void add_render_options(const Section& output, Arguments& into) {
  output
      .value("-o,--output", "FILE", "A .png, an .exr with luminance in cd/m², or a stream such as /dev/stdout",
             [&](const std::string& text) { into.output = text; })
      ->required();
  const Choices<bool> is_exr{{"png", false}, {"exr", true}};
  output.value("--format", syntax_of(is_exr), "By default that of the output's extension, or png for a stream",
               [&into, is_exr](const std::string& text) { into.output_is_exr = parse_choice(text, is_exr); });
}

void add_bench_options(const Section& output, Arguments& into) {
  output.command->add_flag("--json", into.json, "Prints a line of JSON for each strategy")->group(output.heading);
  output.between("--frames", "N", into.frames, 1U, 1'000'000U,
                 "How many frames to time; by default two seconds' worth");
  output
      .between("--slowest", "SECONDS", into.slowest_frame_seconds, 1e-6, 1e6,
               "A strategy whose frame takes longer is reported as too slow")
      ->default_str("10");
}

/// Adds a command with the options that it shares with others. Returns the section for its own options.
Section add_command(CLI::App& app, Command command, const std::string& name, const std::string& help, Arguments& into) {
  CLI::App* added = app.add_subcommand(name, help)->callback([&into, command] { into.command = command; });
  const Section output{added, "Output"};
  add_scene_options(added, into);
  if (command == Command::info) {
    for (const char* setting : {"scatter-lights", "light-range", "seed"})
      add_setting(added, setting_named(setting), into);
  } else {
    add_camera_options(added, into);
    add_animation_options(added, into);
    for (const Setting& setting : all_settings()) add_setting(added, setting, into);
    Section{added, "Picture"}.value(
        "--environment", "FILE|studio|none",
        "Light from an equirectangular .hdr or .exr; by default the studio, if the scene has no lights",
        [&](const std::string& text) { into.environment = text; });
    output.value("--stats", "FILE", "Writes statistics of the light lists as JSON", [&](const std::string& text) {
      if (text.empty()) throw BadValue("it names no file");
      into.statistics = text;
    });
  }
  // The viewer's panel can add the lights later.
  if (command != Command::view) {
    for (const char* option : {"--light-range", "--seed"}) added->get_option(option)->needs("--scatter-lights");
  }
  return output;
}

void choose_output_format(Arguments& arguments) {
  const std::string extension = to_lower(arguments.output.extension().string());
  const bool is_known = extension == ".png" || extension == ".exr";
  if (!arguments.given.contains("format")) {
    if (!is_known && !is_stream(arguments.output)) {
      throw CLI::ValidationError("--output", std::format("\"{}\" ends in neither .png nor .exr, so it needs --format",
                                                         arguments.output.string()));
    }
    arguments.output_is_exr = extension == ".exr";
  } else if (is_known && arguments.output_is_exr != (extension == ".exr")) {
    throw CLI::ValidationError("--format", "it contradicts the output's extension " + extension);
  }
}

/// Works out what depends on several options, once all of them are parsed.
void complete(const CLI::App& command, Arguments& arguments) {
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() > 0 && option->nonpositional()) arguments.given.insert(option->get_single_name());
  }
  if (arguments.eye && arguments.eye == arguments.target)
    throw CLI::ValidationError("--target", "it is the same point as --eye");
  if (arguments.strategies.empty()) arguments.strategies = {arguments.renderer.culling.strategy};
  if (arguments.command != Command::render) return;
  choose_output_format(arguments);
  // A single picture without --time shows the scene as it was modelled.
  arguments.at_rest = !arguments.given.contains("time") && !arguments.sequence;
}

}  // namespace

std::variant<Arguments, int> parse_arguments(std::span<const char* const> words) {
  Arguments arguments;
  CLI::App app("A forward renderer for scenes with very many lights.", "farol");
  app.set_version_flag("--version", "farol " FAROL_VERSION);
  app.require_subcommand(0, 1);

  add_render_options(add_command(app, Command::render, "render", "Draws a picture, or a sequence of them", arguments),
                     arguments);
  add_command(app, Command::view, "view", "Opens a window to fly through the scene", arguments)
      .between("--frames", "N", arguments.frames, 1U, 1'000'000U,
               "Times the start-up and this many frames, prints JSON, and closes");
  add_bench_options(add_command(app, Command::bench, "bench", "Times frames", arguments), arguments);
  add_command(app, Command::info, "info", "Describes the adapter, and a scene", arguments);

  try {
    app.parse(static_cast<int>(words.size()), words.data());
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command (render, view, bench or info)");
    complete(*app.get_subcommands().front(), arguments);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    if (app.exit(error, help, std::cerr) != 0) return exit_bad_usage;
    print(help.str());
    return 0;
  }
  return arguments;
}

}  // namespace farol::cli
