# Run as a script: writes the WGSL file INPUT to the header OUTPUT, as the string farol::wgsl::NAME.
# With COMPACT, its comments and indentation are left out.
#
# A struct or a u32 constant that follows the line "// Shared with C++." is declared in farol::wgsl too, with WGSL's
# memory layout and with every member zero by default. If its members have types from another file, the line reads
# "// Shared with C++, after FOLDER/NAME.wgsl."

cmake_minimum_required(VERSION 3.25)

# Sets `cpp_type`, and `alignment` in bytes. That is 0 where C++ aligns the type as WGSL does.
function(translate_type type)
  set(alignment 0)
  if(type MATCHES "^array<(.+), *([A-Za-z0-9_]+)>$")
    set(element "${CMAKE_MATCH_1}")
    set(count "${CMAKE_MATCH_2}")
    if(element MATCHES "^vec3")
      message(FATAL_ERROR "${INPUT}: the elements of ${type} have a stride that C++ cannot match")
    endif()
    translate_type("${element}")
    set(cpp_type "std::array<${cpp_type}, ${count}>")
  elseif(type STREQUAL "f32")
    set(cpp_type float)
  elseif(type MATCHES "^(u32|atomic<u32>)$")
    set(cpp_type std::uint32_t)
  elseif(type MATCHES "^(vec|mat([234])x)([234])([fu])$")
    set(alignment 16)
    set(column_length 4)
    if(CMAKE_MATCH_3 EQUAL 2)
      set(alignment 8)
      set(column_length 2)
    endif()
    if(CMAKE_MATCH_2)
      set(cpp_type "glm::mat${CMAKE_MATCH_2}x${column_length}")
    elseif(CMAKE_MATCH_4 STREQUAL "u")
      set(cpp_type "glm::uvec${CMAKE_MATCH_3}")
    else()
      set(cpp_type "glm::vec${CMAKE_MATCH_3}")
    endif()
  elseif(type MATCHES "^[A-Z][A-Za-z]*$")
    set(cpp_type "${type}")
  else()
    message(FATAL_ERROR "${INPUT}: the type ${type} cannot be shared with C++")
  endif()
  return(PROPAGATE cpp_type alignment)
endfunction()

# Appends to `declarations`. `body` has one member a line.
function(translate_struct name body)
  string(APPEND declarations "struct ${name} {\n")
  string(REGEX REPLACE " *//[^\n]*" "" body "${body}")
  string(REGEX MATCHALL "[^\n]+" members "${body}")
  foreach(member IN LISTS members)
    if(NOT member MATCHES "^ +([a-z0-9_]+): (.+),$")
      message(FATAL_ERROR "${INPUT}: struct ${name}: \"${member}\" is not of the form \"name: type,\"")
    endif()
    set(member_name "${CMAKE_MATCH_1}")
    translate_type("${CMAKE_MATCH_2}")
    if(alignment)
      string(PREPEND cpp_type "alignas(${alignment}) ")
    endif()
    string(APPEND declarations "  ${cpp_type} ${member_name}{};\n")
  endforeach()
  string(APPEND declarations "  bool operator==(const ${name}&) const = default;\n};\n")
  return(PROPAGATE declarations)
endfunction()

file(READ "${INPUT}" source)

set(includes "")
set(declarations "")
set(rest "${source}")
while(rest MATCHES "// Shared with C\\+\\+(, after ([a-z_/]+\\.wgsl))?\\.\n(.*)")
  set(rest "${CMAKE_MATCH_3}")
  if(CMAKE_MATCH_2)
    string(APPEND includes "#include \"${CMAKE_MATCH_2}.hpp\"\n")
  endif()
  if(rest MATCHES "^const ([A-Z_]+) = ([0-9]+u);")
    string(APPEND declarations "inline constexpr std::uint32_t ${CMAKE_MATCH_1} = ${CMAKE_MATCH_2};\n")
  elseif(rest MATCHES "^struct ([A-Za-z]+) {([^}]*)}")
    translate_struct("${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}")
  else()
    message(FATAL_ERROR "${INPUT}: only a struct or a u32 constant can be shared with C++")
  endif()
endwhile()
if(declarations)
  string(PREPEND includes "#include <array>\n#include <cstdint>\n#include <glm/glm.hpp>\n")
endif()

if(COMPACT)
  string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
  string(REGEX REPLACE "\n[\n ]+" "\n" source "${source}")
endif()
get_filename_component(name "${INPUT}" NAME_WE)
file(WRITE "${OUTPUT}" "#pragma once
#include <string_view>
${includes}namespace farol::wgsl {
${declarations}inline constexpr std::string_view ${name} = R\"wgsl(${source})wgsl\";
}
")
