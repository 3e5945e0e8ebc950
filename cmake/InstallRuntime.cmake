# Run while installing: copies to `runtime_dir` the libraries in `opened`, and all that they and `program` need from
# beside them. Those of the system stay where they are.

list(GET opened 0 first)
file(REAL_PATH "${first}" first)
get_filename_component(origin "${first}" DIRECTORY)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" MODULES ${opened} DIRECTORIES "${origin}"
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
file(RPATH_SET FILE "${installed}" NEW_RPATH "${search_path}")
