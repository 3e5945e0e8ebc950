# The headers, a package with one component for each layer that was built, the program, and CPack's archive.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/farol")

foreach(layer core gpu lights scene render io native)
  if(TARGET farol_${layer})
    install(TARGETS farol_${layer} EXPORT farol_${layer} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT farol_${layer} NAMESPACE farol:: FILE farol-${layer}.cmake DESTINATION "${package_dir}")
  endif()
endforeach()
install(DIRECTORY include/farol TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)

configure_file(cmake/farol-config.cmake.in farol-config.cmake @ONLY)
write_basic_package_version_file(farol-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/farol-config.cmake" "${PROJECT_BINARY_DIR}/farol-config-version.cmake"
  cmake/FindWebGPU.cmake DESTINATION "${package_dir}")

if(FAROL_BUILD_PROGRAM)
  set(programs farol)
  if(FAROL_BUILD_VIEWER)
    list(APPEND programs farol-view)
  endif()
  install(TARGETS ${programs})
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
if(FAROL_INSTALL_RUNTIME)
  # Otherwise CMake leaves room for that path as empty entries, which search the current folder for libraries.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../${FAROL_RUNTIME_DIR}" BUILD_WITH_INSTALL_RPATH ON)
  # These two are opened by name while the program runs.
  find_library(FAROL_VULKAN_LOADER libvulkan.so.1 REQUIRED)
  find_library(FAROL_SOFTWARE_LIBRARY vulkan_lvp REQUIRED)
  set(opened "${FAROL_VULKAN_LOADER}" "${FAROL_SOFTWARE_LIBRARY}")
  # So is this, by the SDL2 that conda's Dear ImGui links, which aborts without it.
  find_library(FAROL_SDL3_LIBRARY libSDL3.so.0)
  if(FAROL_BUILD_VIEWER AND FAROL_SDL3_LIBRARY)
    list(APPEND opened "${FAROL_SDL3_LIBRARY}")
  endif()
  install(CODE "
    set(programs [[${programs}]])
    set(built_dir [[$<TARGET_FILE_DIR:farol>]])
    set(opened [[${opened}]])
    set(runtime_dir \"\${CMAKE_INSTALL_PREFIX}/${FAROL_RUNTIME_DIR}\")
    set(installed_dir \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\")
    set(search_path [[$ORIGIN/../${FAROL_RUNTIME_DIR}]])
    set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])")
  install(SCRIPT cmake/InstallRuntime.cmake)
  install(FILES cmake/software_driver.json DESTINATION "${FAROL_RUNTIME_DIR}")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME "farol-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  include(CPack)
endif()
