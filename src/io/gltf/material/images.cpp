#include "io/gltf/material/images.hpp"

#include <utility>

namespace farol::io::gltf {

ImageCodec codec_for(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return png_codec();
  if (bytes.starts_with("\xFF\xD8")) return jpeg_codec();
  if (bytes.starts_with("RIFF")) return webp_codec();
  if (bytes.starts_with("\xABKTX")) fail("is KTX2 (KHR_texture_basisu), and only PNG, JPEG and WebP are read");
  if (bytes.empty()) fail("is empty");
  fail("is not PNG, JPEG or WebP: it starts with {}", in_quotes(bytes.substr(0, 12)));
}

ImageHandle Images::request(Json reference) {
  const std::uint32_t index = buffers_->document().images.index(reference);
  if (!handles_[index]) {
    handles_[index] = require(collection_->add({.width = 1, .height = 1, .rgba = {0, 0, 0, 0}}));
    jobs_.push_back({.index = index});
  }
  return handles_[index];
}

/// Names the image in a failure, and its file if it has one.
template <class Work>
void Images::work_on(const Job& job, const Work& work) const {
  const Table& images = buffers_->document().images;
  within(
      [&] {
        const std::string_view uri = images[job.index]["uri"].text("data:");
        return images.describe(job.index) + (uri.starts_with("data:") ? "" : ": " + in_quotes(uri));
      },
      work);
}

void Images::measure(std::size_t job_index) {
  Job& job = jobs_[job_index];
  const Document& document = buffers_->document();
  job.bytes = document.images.read(job.index, [&](Json image) -> std::string_view {
    if (const Json view = image["bufferView"]) return buffers_->view(view);
    job.fetched = document.read_uri(image["uri"]);
    return job.fetched;
  });
  work_on(job, [&] {
    job.codec = codec_for(job.bytes);
    const auto [width, height] = job.codec.measure(job.bytes);
    require_image_size(width, height, max_image_pixels);
    document.spend(std::uint64_t{4} * width * height);
    job.image = {.width = width, .height = height};
  });
}

void Images::decode(std::size_t job_index) {
  Job& job = jobs_[job_index];
  job.image.rgba.resize(std::size_t{4} * job.image.width * job.image.height);
  work_on(job, [&] { job.codec.decode(job.bytes, job.image); });
  std::string().swap(job.fetched);
}

void Images::finish() {
  for (Job& job : jobs_) require(collection_->set(handles_[job.index], std::move(job.image)));
}

}  // namespace farol::io::gltf
