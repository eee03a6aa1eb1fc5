#include "os/parallel_for.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace hdsim {

void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_all = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      work(index);
    }
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min(count, jobs)) {
    others.push_back(std::async(std::launch::async, take_all));
  }
  take_all();
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace hdsim
