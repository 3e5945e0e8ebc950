#include "browser/json.hpp"

#include <cstdint>
#include <format>

namespace farol::browser {

Json::Json(std::string_view text) : text_("\"") {
  for (const char letter : text) {
    if (letter == '\n') {
      text_ += "\\n";
    } else if (static_cast<unsigned char>(letter) < ' ' || letter == '"' || letter == '\\') {
      text_ += std::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      text_ += letter;
    }
  }
  text_ += '"';
}

Json::Json(WGPUStringView text) : Json(text.data ? Json(from_wgpu(text)) : Json()) {}

Json Json::object(const void* handle) {
  return handle ? record({{"$", reinterpret_cast<std::uintptr_t>(handle)}}) : Json();
}

Json Json::record(std::initializer_list<Field> fields) {
  Json result;
  for (const Field& field : fields) result.append(field.name, field.value);
  result.enclose('{', '}');
  return result;
}

Json Json::list(std::initializer_list<Json> items) { return list(items.begin(), items.size()); }

std::string Json::text_of(double number) { return std::format("{}", number); }

Json Json::constants(const WGPUConstantEntry* entries, std::size_t count) {
  Json result;
  for (std::size_t i = 0; i < count; ++i) result.append(from_wgpu(entries[i].key), entries[i].value);
  result.enclose('{', '}');
  return result;
}

void Json::append(const Json& item) { text_.append(",").append(item.text_.empty() ? "null" : item.text_); }

void Json::append(std::string_view name, const Json& value) {
  if (!value.text_.empty()) text_.append(",\"").append(name).append("\":").append(value.text_);
}

void Json::enclose(char open, char close) {
  text_.replace(0, 1, 1, open);  // In place of the first comma, if there is one.
  text_ += close;
}

}  // namespace farol::browser
