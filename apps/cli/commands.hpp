#pragma once

#include "cli/program.hpp"

namespace farol::cli {

void run_render(const Arguments& arguments);
void run_bench(const Arguments& arguments);
void run_info(const Arguments& arguments);

}  // namespace farol::cli
