farol_add_wasm_module(farol convert.cpp lights.cpp renderer.cpp scene.cpp)
target_link_libraries(farol_wasm PRIVATE farol::browser farol::io farol::render)
target_compile_options(farol_wasm PRIVATE -Oz)
