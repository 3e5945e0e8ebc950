farol_add_library(gpu
  binding_counts.cpp bindings.cpp context.cpp pass_timer.cpp passes.cpp platform.cpp readback.cpp shaders.cpp
  upload_pacer.cpp)
target_link_libraries(farol_gpu PUBLIC farol::core ${FAROL_WEBGPU_TARGET})
if(EMSCRIPTEN)
  target_sources(farol_gpu PRIVATE pipeline_job_async.cpp)
else()
  target_sources(farol_gpu PRIVATE compile_task.cpp pipeline_job_threads.cpp)
  target_link_libraries(farol_gpu PRIVATE Threads::Threads)
endif()
farol_embed_wgsl(farol_gpu items.wgsl samples.wgsl screen_triangle.wgsl)
