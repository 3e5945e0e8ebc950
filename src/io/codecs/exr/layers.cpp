#include "io/codecs/exr/layers.hpp"

#include <ImfChannelList.h>
#include <ImfHeader.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/failure.hpp"

namespace farol::io::exr {
namespace {

/// How sure it is that a layer holds the finished picture, from most to least.
enum class Rank : std::uint8_t { unnamed, composite, beauty, whole_part, luminance, other };

struct Candidate {
  Layer layer;
  std::string name;
  Rank rank = Rank::other;
};

/// What follows a layer's name and a dot in the names of its channels.
constexpr std::array<std::array<std::string_view, 4>, 3> channel_suffixes{
    {{"R", "G", "B", "A"}, {"r", "g", "b", "a"}, {"red", "green", "blue", "alpha"}}};

/// Blender writes `Composite.Combined` for its compositor's result, `VIEW_LAYER.Combined` for a render, and `Image`
/// from a File Output node. The other words are those of other renderers.
Rank rank_of(std::string name, Rank otherwise) {
  if (name.empty()) return Rank::unnamed;
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const auto has = [dotted = "." + name + "."](const char* word) { return dotted.find(word) != std::string::npos; };
  if (has(".composite.combined.")) return Rank::composite;
  constexpr std::array beauty_words{".combined.", ".beauty.", ".rgba.", ".rgb.", ".image."};
  return std::ranges::any_of(beauty_words, has) ? Rank::beauty : otherwise;
}

void add_candidates(int part, const Imf::Header& header, std::vector<Candidate>& candidates) {
  const Imf::ChannelList& channels = header.channels();
  const std::string part_name = header.hasName() ? header.name() : "";
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const std::string_view full_name = channel.name();
    const std::string prefix(full_name.substr(0, full_name.rfind('.') + 1));
    for (const auto& suffixes : channel_suffixes) {
      if (full_name.substr(prefix.size()) != suffixes[0]) continue;
      Layer layer{.part = part};
      std::ranges::transform(suffixes, layer.channels.begin(),
                             [&](auto suffix) { return prefix + std::string(suffix); });
      const std::string name = prefix.empty() ? part_name : prefix.substr(0, prefix.size() - 1);
      candidates.push_back({layer, name, rank_of(name, prefix.empty() ? Rank::whole_part : Rank::other)});
    }
  }
  if (channels.findChannel("Y") && !channels.findChannel("RY")) {
    candidates.push_back({{part, {"Y", "G", "B", "A"}, true}, part_name, Rank::luminance});
  }
}

}  // namespace

Layer choose_layer(const Imf::MultiPartInputFile& file) {
  std::vector<Candidate> candidates;
  for (int part = 0; part < file.parts(); ++part) add_candidates(part, file.header(part), candidates);
  if (candidates.empty()) fail("the OpenEXR image has no R, G and B channels in any layer; save it as RGB");
  const Candidate& best = *std::ranges::min_element(candidates, {}, &Candidate::rank);
  if (best.rank == Rank::other && candidates.size() > 1) {
    std::string names;
    for (const Candidate& candidate : candidates) names += (names.empty() ? "" : ", ") + candidate.name;
    fail("none of the OpenEXR image's layers ({}) is named as the finished picture; save the one to use on its own",
         printable(names));
  }
  return best.layer;
}

}  // namespace farol::io::exr
