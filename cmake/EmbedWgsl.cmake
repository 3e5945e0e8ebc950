# Run as a script: writes the WGSL file INPUT to the header OUTPUT, as the string farol::wgsl::NAME.
# With COMPACT, its comments and indentation are left out.

file(READ "${INPUT}" source)
if(COMPACT)
  string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
  string(REGEX REPLACE "\n[\n ]+" "\n" source "${source}")
endif()
get_filename_component(name "${INPUT}" NAME_WE)
file(WRITE "${OUTPUT}" "#pragma once
#include <string_view>
namespace farol::wgsl {
inline constexpr std::string_view ${name} = R\"wgsl(${source})wgsl\";
}
")
