#include "cli/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace farol::cli {

Progress::Progress(std::string_view label) {
  if (isatty(STDERR_FILENO) == 0) return;
  namespace option = indicators::option;
  bar_ = std::make_unique<indicators::ProgressBar>(option::PrefixText(std::string(label) + " "), option::BarWidth(40),
                                                   option::ShowPercentage(true), option::Stream(std::cerr));
  bar_->set_progress(0);
}

Progress::~Progress() {
  if (bar_) std::cerr << "\r\033[K" << std::flush;
}

void Progress::show(double share_done) {
  // A full bar would start a new line.
  const std::size_t percent = std::min<std::size_t>(static_cast<std::size_t>(100 * share_done), 99);
  if (bar_ && percent != bar_->current()) bar_->set_progress(percent);
}

}  // namespace farol::cli
