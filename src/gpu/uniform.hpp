#pragma once

#include <string_view>

#include "gpu/context.hpp"
#include "gpu/passes.hpp"

namespace farol::gpu {

/// A uniform buffer that holds one `Value`, whose default must be all zeros, as a new buffer is.
template <class Value>
class Uniform {
 public:
  Uniform(Context& context, std::string_view label)
      : context_(context), buffer_(context.make_buffer(label, sizeof(Value), uniform_usage)) {}

  /// The commands that are recorded from here on see `value`. Writing the same value again costs nothing.
  const Buffer& write(const Recorder& recorder, const Value& value) {
    if (value != written_) context_.write_in_order(recorder.encoder, buffer_, bytes_of(written_ = value));
    return buffer_;
  }

  [[nodiscard]] const Buffer& buffer() const { return buffer_; }

 private:
  Context& context_;
  Buffer buffer_;
  Value written_{};
};

}  // namespace farol::gpu
