# Run while installing: copies to `runtime_dir` the libraries in `opened`, and all that they and `programs` need from
# beside them. Those of the system stay where they are.

if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()

list(GET opened 0 first)
file(REAL_PATH "${first}" first)
get_filename_component(origin "${first}" DIRECTORY)
list(TRANSFORM programs PREPEND "${built_dir}/" OUTPUT_VARIABLE built)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${built} MODULES ${opened} DIRECTORIES "${origin}"
  RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX twice)
foreach(name IN LISTS twice_FILENAMES)
  list(APPEND needed ${twice_${name}})
endforeach()
foreach(library IN LISTS needed opened)
  file(REAL_PATH "${library}" real)
  cmake_path(IS_PREFIX origin "${real}" NORMALIZE is_ours)
  if(is_ours)
    file(INSTALL "${library}" DESTINATION "${runtime_dir}" TYPE SHARED_LIBRARY FOLLOW_SYMLINK_CHAIN)
  endif()
endforeach()

# conda's compiler puts its own prefix first in the search path of all that it links.
foreach(program IN LISTS programs)
  file(RPATH_SET FILE "${installed_dir}/${program}" NEW_RPATH "${search_path}")
endforeach()
