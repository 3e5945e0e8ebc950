#include "viewer/panel.hpp"

#include <imgui.h>

#include <algorithm>

#include "demos/demos.hpp"
#include "viewer/gui_renderer.hpp"

namespace farol::viewer {
namespace {

using frontend::Control;
using frontend::Row;
using frontend::Session;
using frontend::Table;

// In units of the font's height.
constexpr float panel_width = 19.5F;
constexpr float label_width = 8.3F;
constexpr float margin = 0.6F;

constexpr ImVec4 amber{1, 0.72F, 0.3F, 1};

ImVec4 faded(ImVec4 color, float alpha) { return {color.x, color.y, color.z, alpha}; }
ImU32 packed(glm::vec3 color) { return ImGui::GetColorU32({color.r, color.g, color.b, 1}); }
float em(float count) { return count * ImGui::GetFontSize(); }

/// Starts a window that is as high as its contents, in a top corner of the display.
bool begin_column(const char* title, bool on_right) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({on_right ? display.x - em(margin) : em(margin), em(margin)}, ImGuiCond_Always,
                          {on_right ? 1.0F : 0.0F, 0});
  ImGui::SetNextWindowSizeConstraints({em(panel_width), 0}, {em(panel_width), display.y - em(2 * margin)});
  return ImGui::Begin(title, nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
}

void show_label(const std::string& label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label.c_str());
  ImGui::SameLine(em(label_width));
  ImGui::SetNextItemWidth(-1);
}

/// Names come from files, so they are never passed as ImGui labels or format strings, in which some characters are
/// special.
std::optional<std::uint32_t> show_menu(const std::string& current, const std::vector<std::string>& names) {
  if (!ImGui::BeginCombo("##menu", current.c_str())) return {};
  std::optional<std::uint32_t> chosen;
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::Selectable("##item", names[i] == current)) chosen = i;
    ImGui::SameLine(0, 0);
    ImGui::TextUnformatted(names[i].c_str());
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen;
}

/// Returns the new stop, if the user changed it.
std::optional<std::uint32_t> show_widget(const Control& control) {
  if (control.kind == frontend::Widget::menu) return show_menu(control.names[control.stop], control.names);
  if (control.kind == frontend::Widget::toggle) {
    bool on = control.stop != 0;
    return ImGui::Checkbox("##toggle", &on) ? std::optional<std::uint32_t>(on) : std::nullopt;
  }
  auto stop = static_cast<int>(control.stop);
  const bool moved = ImGui::SliderInt("##slider", &stop, 0, static_cast<int>(control.stop_count) - 1,
                                      control.text.c_str(), ImGuiSliderFlags_NoInput);
  return moved ? std::optional<std::uint32_t>(stop) : std::nullopt;
}

void show_controls(Session& session) {
  std::string group;
  for (const Control& control : session.controls()) {
    if (control.group != group) ImGui::SeparatorText((group = control.group).c_str());
    ImGui::PushID(control.key.c_str());
    ImGui::BeginDisabled(!control.enabled);
    show_label(control.label);
    if (const std::optional<std::uint32_t> stop = show_widget(control)) session.set(control.key, *stop);
    ImGui::SetItemTooltip("%s", control.help.c_str());
    ImGui::EndDisabled();
    ImGui::PopID();
  }
}

void show_table(const Table& table) {
  ImDrawList& shapes = *ImGui::GetWindowDrawList();
  for (const Row& row : table) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float value_start = corner.x + width - ImGui::CalcTextSize(row.value.c_str()).x;
    if (row.share > 0) {
      shapes.AddRectFilled(corner, {corner.x + width * static_cast<float>(row.share), corner.y + em(1)},
                           ImGui::GetColorU32(faded(amber, 0.28F)));
    }
    if (row.color) shapes.AddCircleFilled({corner.x + em(0.5F), corner.y + em(0.5F)}, em(0.3F), packed(*row.color));
    shapes.PushClipRect(corner, {value_start - em(0.5F), corner.y + em(1.2F)}, true);
    shapes.AddText({corner.x + em(row.color ? 1.2F : 0), corner.y}, ImGui::GetColorU32(ImGuiCol_Text),
                   row.label.c_str());
    shapes.PopClipRect();
    shapes.AddText({value_start, corner.y}, ImGui::GetColorU32(amber), row.value.c_str());
    ImGui::Dummy({width, em(0.9F)});
  }
}

void show_picked_lights(Session& session) {
  bool open = true;
  if (ImGui::CollapsingHeader("Lights at the pixel", &open, ImGuiTreeNodeFlags_DefaultOpen)) {
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, em(14)});
    if (ImGui::BeginChild("lights", {0, 0}, ImGuiChildFlags_AutoResizeY)) show_table(session.picked_lights());
    ImGui::EndChild();
  }
  if (!open) session.pick({});
}

}  // namespace

void set_style(float scale) {
  ImGuiStyle style;
  style.FontSizeBase = 14;
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = 3;
  style.WindowBorderSize = 0;
  style.SeparatorTextBorderSize = 1;
  style.SeparatorTextPadding = {0, 2};
  const auto paint = [&](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = color;
  };
  paint({0.07F, 0.07F, 0.09F, 0.92F},
        {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
  paint({1, 1, 1, 0.09F}, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_CheckboxSelectedBg});
  paint(faded(amber, 0.25F), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                              ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
  paint(faded(amber, 0.6F), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(amber, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram});
  style.ScaleAllSizes(scale);
  style.FontScaleDpi = scale;
  ImGui::GetStyle() = style;
}

void show_picture(const Session& session) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const auto on_display = [&](glm::vec2 share) { return ImVec2(share.x * display.x, share.y * display.y); };
  ImDrawList& shapes = *ImGui::GetBackgroundDrawList();
  if (session.texture()) shapes.AddImage(GuiRenderer::id_of(session.texture()), {0, 0}, display);
  if (const auto drawn = static_cast<float>(session.frames().progress()); drawn < 1) {
    shapes.AddRectFilled({0, 0}, {drawn * display.x, em(0.2F)}, ImGui::GetColorU32(amber));
  }
  if (!session.picked()) return;
  const ImVec2 picked = on_display(*session.picked());
  for (const Row& light : session.picked_lights()) {
    if (!light.place) continue;
    const auto alpha = static_cast<float>(0.25 + 0.75 * light.share);
    shapes.AddLine(picked, on_display(*light.place), ImGui::GetColorU32(packed(*light.color), alpha), em(0.1F));
    shapes.AddCircle(on_display(*light.place), em(0.4F), packed(*light.color), 0, em(0.12F));
  }
  shapes.AddCircle(picked, em(0.45F), IM_COL32_BLACK, 0, em(0.3F));
  shapes.AddCircle(picked, em(0.45F), IM_COL32_WHITE, 0, em(0.14F));
}

std::optional<std::string> show_settings(Session& session) {
  std::optional<std::string> to_open;
  if (begin_column("farol", false)) {
    std::vector<std::string> scenes;
    for (const std::string_view demo : demos::names()) scenes.push_back("demo:" + std::string(demo));
    show_label("Scene");
    if (const auto chosen = show_menu(session.scene_name(), scenes)) to_open = scenes[*chosen];
    ImGui::SetItemTooltip("Or drop a .glb or .gltf file on the window");
    show_controls(session);
    ImGui::Spacing();
    if (ImGui::CollapsingHeader("Mouse and keys")) show_table(frontend::help_table());
  }
  ImGui::End();
  return to_open;
}

void show_readings(Session& session, const std::string& adapter, bool only_picked) {
  if (only_picked && !session.picked()) return;
  if (begin_column("Readings", true)) {
    if (session.picked()) show_picked_lights(session);
    if (!only_picked) {
      if (ImGui::CollapsingHeader("Time of a frame", ImGuiTreeNodeFlags_DefaultOpen))
        show_table(timings_table(session.frames().readings()));
      session.wants_statistics = ImGui::CollapsingHeader("Light lists", ImGuiTreeNodeFlags_DefaultOpen);
      if (session.wants_statistics) show_table(lists_table(session.frames().readings()));
      ImGui::PushTextWrapPos();
      ImGui::TextDisabled("%s", adapter.c_str());
      ImGui::PopTextWrapPos();
    }
  }
  ImGui::End();
}

void show_notice(const std::string& text, bool is_error) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x / 2, display.y - em(1)}, ImGuiCond_Always, {0.5F, 1});
  ImGui::PushStyleColor(ImGuiCol_PopupBg, is_error ? ImVec4(0.5F, 0.1F, 0.1F, 1) : ImVec4(0.15F, 0.15F, 0.18F, 1));
  // A tooltip lies over the other windows, and takes no clicks.
  if (ImGui::BeginTooltip()) {
    ImGui::PushTextWrapPos(std::min(em(50), display.x - em(3)));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }
  ImGui::PopStyleColor();
}

}  // namespace farol::viewer
