farol_add_wasm_module(site viewer.cpp)
target_link_libraries(site_wasm PRIVATE farol_frontend farol::browser)
