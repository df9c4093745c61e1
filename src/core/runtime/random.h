#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace scheno {

// The SplitMix64 finaliser, a bijective hash.
constexpr std::uint64_t mix_hash(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31U);
}

constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15ULL;

// The hash of an ordered pair.
constexpr std::uint64_t mix_hash(std::uint64_t first, std::uint64_t second) {
  return mix_hash(mix_hash(first + kGoldenGamma) + second);
}

// SplitMix64, with its own distributions because those of <random> differ between platforms.
// With one stream for each task, results do not depend on the thread count.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed, std::uint64_t stream_index = 0)
      : state_(mix_hash(seed, stream_index)) {}

  std::uint64_t sample_uint64() { return mix_hash(state_ += kGoldenGamma); }

  // Uniform on [0, 1).
  double sample_uniform() { return static_cast<double>(sample_uint64() >> 11U) * 0x1p-53; }

  // Uniform on 0..count-1.
  template <typename Integer>
  Integer sample_index(Integer count) {
    return static_cast<Integer>(sample_uniform() * static_cast<double>(count));
  }

  template <typename Range>
  auto sample_element(const Range& items) {
    return items[sample_index(items.size())];
  }

  template <typename T>
  void shuffle_items(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[sample_index(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace scheno
