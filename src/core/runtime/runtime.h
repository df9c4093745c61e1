#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <mutex>

namespace scheno {

// Thrown inside a job that has been aborted.
class AbortedError : public std::exception {
 public:
  const char* what() const noexcept override { return "the call was interrupted"; }
};

struct RuntimeOptions {
  int thread_count = 1;
  // The time between two calls of the poll callback, which bounds the latency of an interrupt.
  std::chrono::milliseconds poll_interval{50};
};

// Threads, progress and interruption for one job. The job runs on its own thread, so that the
// calling thread can poll for interrupts and call R.
class Runtime {
 public:
  using Task = std::function<void(std::size_t index, int worker_index)>;
  // Returns whether the job should stop and return its current result.
  using PollCallback = std::function<bool(double progress)>;

  explicit Runtime(RuntimeOptions options = {}) : options_(options) {}

  // Runs `job` and polls until it ends. If `poll` throws, the job is aborted and joined first.
  void run_job(const std::function<void()>& job, const PollCallback& poll);

  int get_thread_count() const { return options_.thread_count; }

  // Runs `task` for each index below `count`, and rethrows the first exception. Not nestable.
  void parallel_for(std::size_t count, const Task& task);

  void report_progress(double fraction) { progress_.store(fraction, std::memory_order_relaxed); }

  void advance_progress(double fraction) {
    double expected = progress_.load(std::memory_order_relaxed);
    while (!progress_.compare_exchange_weak(expected, expected + fraction,
                                            std::memory_order_relaxed)) {
    }
  }

  // Whether a search should return its best result so far.
  bool is_stop_requested() const { return get_signal() != Signal::kContinue; }

  // Every long loop calls this; it costs one load.
  void throw_if_aborted() const {
    if (get_signal() == Signal::kAbort) throw AbortedError();
  }

  // Runs `callback` on the thread that called run_job(), and waits for it.
  void run_on_main_thread(const std::function<void()>& callback);

  // `hook` cancels third-party code that cannot call throw_if_aborted(). Set it before run_job().
  void set_abort_hook(std::function<void()> hook) { abort_hook_ = std::move(hook); }

 private:
  enum class Signal { kContinue, kStop, kAbort };

  struct Request {
    const std::function<void()>* callback;
    std::promise<void> completion;
  };

  Signal get_signal() const { return signal_.load(std::memory_order_relaxed); }
  void serve_requests(const PollCallback& poll);
  void abort_job();

  RuntimeOptions options_;
  std::atomic<Signal> signal_{Signal::kContinue};
  std::atomic<double> progress_{0};
  std::function<void()> abort_hook_;
  std::mutex mutex_;
  std::condition_variable condition_;
  std::deque<Request> requests_;
  bool is_finished_ = false;
};

}  // namespace scheno
