farol_add_library(native adapter.cpp native_device.cpp)
target_link_libraries(farol_native PUBLIC farol::gpu)

# The Vulkan loader does not look in the dependencies' prefix for drivers.
find_file(FAROL_SOFTWARE_DRIVER "lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json" PATH_SUFFIXES share/vulkan/icd.d
  NO_CMAKE_SYSTEM_PATH DOC "The manifest of the Vulkan driver to use on a machine with no GPU")
target_compile_definitions(farol_native PRIVATE
  FAROL_SOFTWARE_DRIVER="$<$<BOOL:${FAROL_SOFTWARE_DRIVER}>:${FAROL_SOFTWARE_DRIVER}>"
  FAROL_BUNDLED_DRIVER="../${FAROL_RUNTIME_DIR}/software_driver.json")
