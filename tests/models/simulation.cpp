#include "tests/models/simulation.hpp"

#include <cstdlib>
#include <exception>
#include <iostream>

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <systemc>
#include <unistd.h>

namespace hdsim::tests {

namespace {

/// Notes failed checks, which doctest otherwise tallies only in the process that made them.
struct FailureListener : doctest::IReporter {
  static inline bool failed = false;

  explicit FailureListener(const doctest::ContextOptions& /*options*/) {}

  void log_assert(const doctest::AssertData& data) override { failed |= data.m_failed; }
  void log_message(const doctest::MessageData& data) override {
    failed |= (data.m_severity & doctest::assertType::is_warn) == 0;
  }

  void report_query(const doctest::QueryData& /*data*/) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
  void test_case_start(const doctest::TestCaseData& /*data*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*data*/) override {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
  void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*signature*/) override {}
  void subcase_end() override {}
  void test_case_skipped(const doctest::TestCaseData& /*data*/) override {}
};

REGISTER_LISTENER("failures", 1, FailureListener);

bool passes(const std::function<void()>& body) {
  constexpr unsigned time_limit_s = 120;
  alarm(time_limit_s);
  FailureListener::failed = false;
  sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
  sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
  try {
    body();
    return !FailureListener::failed;
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
  } catch (...) {
    // A failed REQUIRE, which doctest has already printed.
  }
  return false;
}

// SystemC's coroutines leave AddressSanitizer with wrong bounds for the main stack, of which it
// would warn at any instrumented call that does not return. Hence no [[noreturn]] either.
[[gnu::no_sanitize_address]] void end_child(bool passed) {
  std::cout.flush();
  _exit(passed ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

void in_simulation(const std::function<void()>& body) {
  std::cout.flush();
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    end_child(passes(body));
  }
  int wait_status = 0;
  REQUIRE(waitpid(child, &wait_status, 0) == child);
  CHECK_MESSAGE(wait_status == 0, "the simulation failed");
}

}  // namespace hdsim::tests
