farol_add_library(core change_log.cpp light.cpp light_reach.cpp light_set.cpp)
target_link_libraries(farol_core PUBLIC glm::glm-header-only)
