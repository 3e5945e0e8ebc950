#include "viewer/input.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <map>

namespace farol::viewer {

std::string code_of(int key) {
  static const std::map<int, const char*> codes{
      {GLFW_KEY_LEFT, "ArrowLeft"},       {GLFW_KEY_RIGHT, "ArrowRight"},
      {GLFW_KEY_UP, "ArrowUp"},           {GLFW_KEY_DOWN, "ArrowDown"},
      {GLFW_KEY_EQUAL, "Equal"},          {GLFW_KEY_MINUS, "Minus"},
      {GLFW_KEY_KP_ADD, "NumpadAdd"},     {GLFW_KEY_KP_SUBTRACT, "NumpadSubtract"},
      {GLFW_KEY_LEFT_SHIFT, "ShiftLeft"}, {GLFW_KEY_RIGHT_SHIFT, "ShiftRight"},
      {GLFW_KEY_ENTER, "Enter"},          {GLFW_KEY_ESCAPE, "Escape"},
      {GLFW_KEY_SPACE, "Space"}};
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return {'K', 'e', 'y', static_cast<char>(key)};
  const auto found = codes.find(key);
  return found == codes.end() ? "" : found->second;
}

// The mouse is read through ImGui, which spreads a burst of events over several frames and knows which are for a panel.
void pass_mouse(frontend::Session& session) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::dvec2 at(io.MousePos.x / io.DisplaySize.x, io.MousePos.y / io.DisplaySize.y);
  const bool over_picture = ImGui::IsMousePosValid() && !io.WantCaptureMouse;
  if (ImGui::IsMousePosValid()) session.pointer_move(0, at);
  for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
    if (ImGui::IsMouseReleased(button)) session.pointer_up(0);
    if (ImGui::IsMouseClicked(button) && over_picture)
      session.pointer_down(0, at, button != ImGuiMouseButton_Left || io.KeyShift);
  }
  if (io.MouseWheel != 0 && over_picture) session.wheel(io.MouseWheel);
}

}  // namespace farol::viewer
