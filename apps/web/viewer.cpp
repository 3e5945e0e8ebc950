// Exports the session to the page. viewer.ts declares its types.

#include <emscripten/bind.h>

#include "demos/demos.hpp"
#include "farol/browser.hpp"
#include "frontend/parse.hpp"
#include "frontend/session.hpp"

namespace farol::web {
namespace {

using emscripten::val;
using frontend::Seconds;
using frontend::Session;

template <class Items, class Convert>
val array_of(const Items& items, Convert convert) {
  val array = val::array();
  for (const auto& item : items) array.call<void>("push", convert(item));
  return array;
}

val strings_of(const auto& texts) {
  return array_of(texts, [](std::string_view text) { return val(std::string(text)); });
}

template <glm::length_t N, class T>
val numbers_of(const std::optional<glm::vec<N, T>>& vector) {
  return vector ? val::array(&vector->x, &vector->x + N) : val::undefined();
}

val control_to_js(const frontend::Control& control) {
  constexpr std::array kinds{"toggle", "menu", "slider"};
  val object = val::object();
  object.set("key", control.key);
  object.set("group", control.group);
  object.set("label", control.label);
  object.set("help", control.help);
  object.set("kind", val(kinds[static_cast<std::size_t>(control.kind)]));
  object.set("stop", control.stop);
  object.set("stopCount", control.stop_count);
  object.set("names", strings_of(control.names));
  object.set("text", control.text);
  object.set("enabled", control.enabled);
  return object;
}

val table_to_js(const frontend::Table& table) {
  return array_of(table, [](const frontend::Row& row) {
    val object = val::object();
    object.set("label", row.label);
    object.set("value", row.value);
    object.set("share", row.share);
    object.set("color", numbers_of(row.color));
    object.set("place", numbers_of(row.place));
    return object;
  });
}

val panel_of(const Session& session) {
  val panel = val::object();
  panel.set("scene", session.scene_name());
  panel.set("controls", array_of(session.controls(), control_to_js));
  panel.set("timings", table_to_js(timings_table(session.frames().readings())));
  panel.set("lists", table_to_js(lists_table(session.frames().readings())));
  panel.set("picked", numbers_of(session.picked()));
  panel.set("pickedLights", table_to_js(session.picked_lights()));
  return panel;
}

/// Reads the settings in the page's address, a `URLSearchParams`. Throws a JavaScript error for a bad value.
frontend::Request request_of(const val& query, bool at_rest) {
  frontend::Request request{.roots = {"/"}, .at_rest = at_rest};
  for (const frontend::Setting& setting : frontend::all_settings()) {
    const val given = query.call<val>("get", std::string(setting.name));
    if (given.isNull()) continue;
    const auto text = given.as<std::string>();
    const bool is_bare_flag = setting.value.syntax.empty() && text.empty();
    try {
      request.give(setting, is_bare_flag ? "on" : text);
    } catch (const frontend::BadValue& bad) {
      val::global("Error").new_(std::format("The address has a bad {}: {}.", setting.name, bad.what())).throw_();
    }
  }
  return request;
}

/// Holds the page's device in a base class, so that it outlives the session.
struct DeviceHolder {
  Owned<WGPUDevice> device;
};

struct Viewer : DeviceHolder, Session {
  Viewer(const val& page_device, bool software, const val& query, bool at_rest)
      : DeviceHolder{browser::borrow<WGPUDevice>(page_device)},
        Session(device.get(), software, request_of(query, at_rest)) {}
};

/// Returns an error message, or "" on success. A failure changes nothing, since the page retries as the scene's files
/// arrive.
std::string open_scene(Session& session, const std::string& scene) {
  Result<frontend::Subject> loaded = try_load_subject(session.request_for(scene));
  if (!loaded) return loaded.error().message;
  session.show(std::move(loaded));
  return "";
}

}  // namespace

EMSCRIPTEN_BINDINGS(viewer) {
  emscripten::constant("stepsPerTick", Session::steps_per_tick);
  emscripten::function("demoNames", +[] { return strings_of(demos::names()); });
  emscripten::function("help", +[] { return table_to_js(frontend::help_table()); });

  using S = Session&;
  using Text = const std::string&;
  emscripten::class_<Session>("Session")
      .function("open", &open_scene)
      .function(
          "report", +[](S session, Text message) { session.show(Error{message}); })
      .function(
          "message", +[](S session) { return session.message(); })
      .function("dismiss", &Session::dismiss_message)
      .function(
          "resize", +[](S session, unsigned width, unsigned height) { session.resize({width, height}); })
      .function(
          "pointerDown",
          +[](S session, int id, double x, double y, bool pans) { session.pointer_down(id, {x, y}, pans); })
      .function(
          "pointerMove", +[](S session, int id, double x, double y) { session.pointer_move(id, {x, y}); })
      .function("pointerUp", &Session::pointer_up)
      .function("wheel", &Session::wheel)
      .function(
          "key", +[](S session, Text code, bool down) { return session.key(code, down); })
      .function("releaseAll", &Session::release_all)
      .function(
          "set", +[](S session, Text key, unsigned stop) { session.set(key, stop); })
      .function("resetCamera", &Session::reset_camera)
      .function(
          "unpick", +[](S session) { session.pick({}); })
      .property("wantsStatistics", &Session::wants_statistics)
      .function(
          "update", +[](S session, double now) { return session.update(Seconds(now)); })
      .function(
          "record",
          +[](S session, const val& encoder, double now) {
            session.record(browser::borrow<WGPUCommandEncoder>(encoder).get(), Seconds(now));
          })
      .function("submitted", &Session::submitted)
      .function(
          "finished", +[](S session, double now) { session.finished(Seconds(now)); })
      .function(
          "texture", +[](S session) { return browser::to_js(session.texture()); })
      .function("isSettled", &Session::is_settled)
      .function(
          "progress", +[](S session) { return session.frames().progress(); })
      .function(
          "revision", +[](S session) { return static_cast<double>(session.revision()); })
      .function("panel", &panel_of);
  emscripten::class_<Viewer, emscripten::base<Session>>("Viewer").constructor<const val&, bool, const val&, bool>();
}

}  // namespace farol::web
