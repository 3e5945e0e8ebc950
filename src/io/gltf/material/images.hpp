#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "farol/image.hpp"
#include "io/codecs.hpp"
#include "io/gltf/data/buffers.hpp"

namespace farol::io::gltf {

/// Detects the format from the bytes, as file names and media types are often wrong.
ImageCodec codec_for(std::string_view bytes);

/// The images that materials use. They are requested, then all measured, and only then decoded.
class Images {
 public:
  Images(Buffers& buffers, Collection<Image>& collection)
      : buffers_(&buffers), collection_(&collection), handles_(buffers.document().images.size()) {}

  /// The handle that the image will have.
  ImageHandle request(Json reference);

  [[nodiscard]] std::size_t job_count() const { return jobs_.size(); }

  // Different jobs may run at the same time.
  void measure(std::size_t job_index);
  void decode(std::size_t job_index);

  /// Moves the decoded images into the collection.
  void finish();

 private:
  struct Job {
    std::uint32_t index = 0;
    std::string fetched;
    std::string_view bytes;
    ImageCodec codec{};
    Image image;
  };

  template <class Work>
  void work_on(const Job& job, const Work& work) const;

  Buffers* buffers_;
  Collection<Image>* collection_;
  std::vector<ImageHandle> handles_;
  std::vector<Job> jobs_;
};

}  // namespace farol::io::gltf
