#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/gltf/data/buffers.hpp"
#include "scene/rig.hpp"

namespace farol::io::gltf {

/// Builds the rig of a file's animations. The reader of each kind of object asks which of its properties are animated,
/// and adds a binding for those. Keyframes are decoded only for the properties that are asked for.
class Animator {
 public:
  Animator(Document& document, Buffers& buffers);

  /// Whether any channel targets the object.
  [[nodiscard]] bool targets(const Table& table, std::uint32_t index) const {
    return objects_.contains({&table, index});
  }

  /// Whether any channel targets the property at `path` in the object.
  [[nodiscard]] bool targets(const Table& table, std::uint32_t index, std::string_view path) const;

  /// The variable of the property with `count` numbers at `path` in an object, such as `spot/innerConeAngle`.
  Variable variable(const Table& table, std::uint32_t index, std::string_view path, std::uint32_t count);

  Rig& rig() { return *rig_; }

  /// The nodes that are in the rig so far, as the default animations place them at a time.
  std::vector<NodeState> nodes_at(double seconds);

  /// Reports the channels that no reader asked for as ignored, and hands over the rig.
  Animations finish();

 private:
  struct Channel {
    std::uint32_t animation = 0;
    Json object;
    std::optional<std::uint32_t> element;  ///< If it drives one number of an array.
  };
  struct Property {
    std::vector<Channel> channels;
    Variable variable;
  };
  struct Target {
    std::map<std::string, Property, std::less<>> properties;
    bool asked = false;
  };
  using Numbers = std::shared_ptr<const std::vector<float>>;

  void add_channel(Channel channel);
  void add_pointer(Channel channel, std::string_view pointer);
  Keyframes read_sampler(Json sampler, std::uint32_t count, bool whole_vectors);
  Numbers read_numbers(Json reference, std::uint32_t component_count);
  [[nodiscard]] double duration_of(Json animation) const;
  void choose_defaults();

  Document* document_;
  Buffers* buffers_;
  std::shared_ptr<Rig> rig_ = std::make_shared<Rig>();
  std::map<std::pair<const Table*, std::uint32_t>, Target> objects_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Numbers> numbers_;  // By accessor and component count.
};

}  // namespace farol::io::gltf
