#include "cli/signals.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

namespace farol::test {
namespace {

using testing::KilledBySignal;

void signal_while_writing(const std::filesystem::path& output, int signal, int times) {
  std::signal(signal, SIG_DFL);
  cli::install_signal_handlers();
  {
    const cli::DeferSignals deferred(output);
    for (int i = 0; i < times; ++i) std::raise(signal);
    std::cerr << "written";
  }
  std::cerr << " and went on";
}

TEST(Signals, WaitForAFileToBeWrittenAndThenEndTheProgram) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    EXPECT_EXIT(signal_while_writing("out.png", signal, 1), KilledBySignal(signal), "^written$");
  EXPECT_EXIT(signal_while_writing("out.png", SIGTERM, 2), KilledBySignal(SIGTERM), "^written$");
}

TEST(Signals, DoNotWaitAfterASecondInterruptOrForAStream) {
  EXPECT_EXIT(signal_while_writing("out.png", SIGINT, 2), KilledBySignal(SIGINT), "^$");
  EXPECT_EXIT(signal_while_writing("/dev/stdout", SIGINT, 1), KilledBySignal(SIGINT), "^$");
}

TEST(Signals, StayIgnoredIfTheParentIgnoredThem) {
  const auto hang_up = [] {
    std::signal(SIGHUP, SIG_IGN);
    cli::install_signal_handlers();
    std::raise(SIGHUP);
    std::_Exit(0);
  };
  EXPECT_EXIT(hang_up(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace farol::test
