#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>

namespace farol::render {

/// A set of up to 32 values of an enum.
template <class Flag>
class Flags {
 public:
  constexpr Flags() = default;
  constexpr Flags(std::initializer_list<Flag> flags) {
    for (const Flag flag : flags) set(flag, true);
  }

  /// All flags from the first up to and including `last`.
  static constexpr Flags up_to(Flag last) { return from_bits(2 * bit(last) - 1); }

  constexpr void set(Flag flag, bool on) { bits_ = on ? bits_ | bit(flag) : bits_ & ~bit(flag); }
  [[nodiscard]] constexpr bool has(Flag flag) const { return (bits_ & bit(flag)) != 0; }
  [[nodiscard]] constexpr bool has_any(Flags flags) const { return (bits_ & flags.bits_) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  constexpr Flags operator|(Flags other) const { return from_bits(bits_ | other.bits_); }
  constexpr Flags operator&(Flags other) const { return from_bits(bits_ & other.bits_); }
  auto operator<=>(const Flags&) const = default;

 private:
  static constexpr std::uint32_t bit(Flag flag) { return 1U << static_cast<unsigned>(flag); }
  static constexpr Flags from_bits(std::uint32_t bits) {
    Flags flags;
    flags.bits_ = bits;
    return flags;
  }

  std::uint32_t bits_ = 0;
};

}  // namespace farol::render
