#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "farol/result.hpp"

namespace farol {

/// Finds one of `count` items by its index, or else the first with that name. The error lists the choices.
Result<std::uint32_t> find_named(std::string_view noun, std::size_t count,
                                 const std::function<std::string(std::size_t)>& name_of,
                                 std::string_view index_or_name);

}  // namespace farol
