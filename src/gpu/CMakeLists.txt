farol_add_library(gpu bindings.cpp context.cpp pass_timer.cpp passes.cpp platform.cpp readback.cpp shaders.cpp)
target_link_libraries(farol_gpu PUBLIC farol::core ${FAROL_WEBGPU_TARGET} PRIVATE Threads::Threads)
farol_embed_wgsl(farol_gpu items.wgsl samples.wgsl screen_triangle.wgsl)
