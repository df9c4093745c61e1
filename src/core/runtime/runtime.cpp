#include "core/runtime/runtime.h"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

namespace scheno {

void Runtime::run_job(const std::function<void()>& job, const PollCallback& poll) {
  std::exception_ptr job_error;
  // A future from std::async joins its thread when it goes out of scope.
  const std::future<void> thread = std::async(std::launch::async, [&] {
    try {
      job();
    } catch (...) {
      job_error = std::current_exception();
    }
    const std::lock_guard<std::mutex> lock(mutex_);
    is_finished_ = true;
    condition_.notify_one();
  });
  try {
    serve_requests(poll);
  } catch (...) {
    abort_job();
    throw;
  }
  thread.wait();
  if (job_error) std::rethrow_exception(job_error);
}

void Runtime::serve_requests(const PollCallback& poll) {
  using Clock = std::chrono::steady_clock;
  auto next_poll_time = Clock::now() + options_.poll_interval;
  while (true) {
    std::unique_lock<std::mutex> lock(mutex_);
    condition_.wait_until(lock, next_poll_time, [&] { return is_finished_ || !requests_.empty(); });
    if (is_finished_) return;
    if (!requests_.empty()) {
      // The request stays queued while it runs, so that abort_job() releases it if it throws.
      const std::function<void()>& callback = *requests_.front().callback;
      lock.unlock();
      callback();
      lock.lock();
      requests_.front().completion.set_value();
      requests_.pop_front();
    }
    lock.unlock();
    if (Clock::now() < next_poll_time) continue;
    if (poll(progress_.load(std::memory_order_relaxed))) signal_ = Signal::kStop;
    next_poll_time = Clock::now() + options_.poll_interval;
  }
}

void Runtime::abort_job() {
  const std::lock_guard<std::mutex> lock(mutex_);
  signal_ = Signal::kAbort;
  for (Request& request : requests_)
    request.completion.set_exception(std::make_exception_ptr(AbortedError()));
  requests_.clear();
  if (abort_hook_) abort_hook_();
}

void Runtime::run_on_main_thread(const std::function<void()>& callback) {
  std::future<void> completion;
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    throw_if_aborted();
    requests_.push_back({&callback, {}});
    completion = requests_.back().completion.get_future();
  }
  condition_.notify_one();
  completion.get();
}

void Runtime::parallel_for(std::size_t count, const Task& task) {
  std::atomic<std::size_t> next_index{0};
  const auto run_worker = [&](int worker_index) {
    try {
      for (std::size_t index = next_index++; index < count; index = next_index++) {
        throw_if_aborted();
        task(index, worker_index);
      }
    } catch (...) {
      next_index = count;
      throw;
    }
  };
  const auto worker_count =
      static_cast<int>(std::min(count, static_cast<std::size_t>(options_.thread_count)));
  std::vector<std::future<void>> worker_threads;
  for (int index = 1; index < worker_count; ++index) {
    worker_threads.push_back(std::async(std::launch::async, run_worker, index));
  }
  run_worker(0);
  for (std::future<void>& thread : worker_threads) thread.get();
}

}  // namespace scheno
