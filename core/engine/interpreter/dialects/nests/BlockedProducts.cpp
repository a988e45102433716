#include "interpreter/dialects/nests/BlockedProducts.h"

#include "interpreter/machine/Rounding.h"

namespace irscope::interpreter {

namespace {

constexpr int64_t kTileRows = 4;
constexpr int64_t kTileBytes = 64;
/// A block of the second matrix, of so many terms and columns, stays in the cache.
constexpr int64_t kBlockSize = 256;
constexpr int64_t kLeastBlockedProducts = 1 << 14;

/// For each trip of some loops, where it is in the two inputs and the output.
using Offsets = std::vector<std::array<int64_t, 3>>;

struct Matrices {
  explicit Matrices(const Nest &nest) {
    for (const auto [loop, size] : llvm::enumerate(nest.sizes)) {
      const std::array strides{nest.operands[0].strides[loop], nest.operands[1].strides[loop],
                               nest.operands[2].strides[loop]};
      Offsets &group = !strides[2] ? terms : !strides[0] ? columns : !strides[1] ? rows : batches;
      for (const auto &outer : std::exchange(group, {}))
        for (int64_t trip = 0; trip < size; ++trip)
          group.push_back({outer[0] + trip * strides[0], outer[1] + trip * strides[1],
                           outer[2] + trip * strides[2]});
    }
  }

  Offsets batches{1};
  Offsets rows{1};
  Offsets columns{1};
  Offsets terms{1};
};

template <class Real>
[[gnu::always_inline]] inline void multiplyTileOf(const Real *a, const Real *b, Real *tile,
                                                  int64_t terms) {
  using Half [[gnu::vector_size(kTileBytes / 2)]] = Real;
  constexpr int64_t kHalf = sizeof(Half) / sizeof(Real);
  Half sums[2 * kTileRows]; // NOLINT(modernize-avoid-c-arrays): std::array drops the attribute.
  std::memcpy(sums, tile, sizeof sums);
  for (; terms > 0; --terms, a += kTileRows, b += 2 * kHalf) {
#pragma GCC unroll 8
    for (int64_t each = 0; each < 2 * kTileRows; ++each) {
      Half part;
      std::memcpy(&part, b + each % 2 * kHalf, sizeof part);
      sums[each] += a[each / 2] * part;
    }
  }
  std::memcpy(tile, sums, sizeof sums);
}

IRSCOPE_WIDE_VECTORS void multiplyTile(const float *a, const float *b, float *tile, int64_t terms) {
  multiplyTileOf(a, b, tile, terms);
}
IRSCOPE_WIDE_VECTORS void multiplyTile(const double *a, const double *b, double *tile,
                                       int64_t terms) {
  multiplyTileOf(a, b, tile, terms);
}

using Trips = llvm::ArrayRef<std::array<int64_t, 3>>;

Trips partOf(Trips trips, int64_t first, int64_t most) {
  return trips.drop_front(first).take_front(most);
}

/// Copies an input's cells term by term, `Width` for each, and pads them with zeros.
template <size_t Width, class Real>
void pack(const Real *input, size_t which, Trips terms, Trips across, Real *packed) {
  for (const auto &term : terms)
    for (size_t index = 0; index < Width; ++index)
      *packed++ = index < across.size() ? input[term[which] + across[index][which]] : 0;
}

template <class Real>
void multiplyBlock(Machine &machine, const std::array<Real *, 3> &at, Trips allRows, Trips columns,
                   Trips terms, Real *block) {
  constexpr int64_t kWidth = kTileBytes / sizeof(Real);
  for (int64_t first = 0; first < std::ssize(columns); first += kWidth)
    pack<kWidth>(at[1], 1, terms, partOf(columns, first, kWidth), block + first * terms.size());
  std::array<Real, kTileRows * kBlockSize> panel;
  std::array<Real, kTileRows * kWidth> tile{};
  for (int64_t top = 0; top < std::ssize(allRows); top += kTileRows) {
    machine.spend(std::ssize(terms) * std::ssize(columns));
    const Trips rows = partOf(allRows, top, kTileRows);
    pack<kTileRows>(at[0], 0, terms, rows, panel.data());
    for (int64_t first = 0; first < std::ssize(columns); first += kWidth) {
      const auto forEachCell = [&, own = partOf(columns, first, kWidth)](auto visit) {
        for (size_t row = 0; row < rows.size(); ++row)
          for (size_t column = 0; column < own.size(); ++column)
            visit(tile[row * kWidth + column], at[2][rows[row][2] + own[column][2]]);
      };
      const auto multiply = [&] {
        multiplyTile(panel.data(), block + first * terms.size(), tile.data(), std::ssize(terms));
      };
      forEachCell([](Real &sum, Real &cell) { sum = cell; });
      if (RandomRounder::active)
        RandomRounder::active->runDirected(multiply);
      else
        multiply();
      forEachCell([](Real &sum, Real &cell) { cell = sum; });
    }
  }
}

template <class Real>
void multiplyMatrices(Machine &machine, const Nest &nest, const Matrices &matrices) {
  std::vector<Real> block(kBlockSize * std::min(kBlockSize, std::ssize(matrices.terms)));
  for (const auto &batch : matrices.batches) {
    std::array<Real *, 3> at{};
    for (const auto [first, array, offset] : llvm::zip(at, nest.operands, batch))
      first = reinterpret_cast<Real *>(array.buffer->data() + array.firstByte()) + offset;
    for (int64_t column = 0; column < std::ssize(matrices.columns); column += kBlockSize)
      for (int64_t term = 0; term < std::ssize(matrices.terms); term += kBlockSize)
        multiplyBlock(machine, at, matrices.rows, partOf(matrices.columns, column, kBlockSize),
                      partOf(matrices.terms, term, kBlockSize), block.data());
  }
}

} // namespace

bool multiplyInBlocks(Machine &machine, const Nest &nest) {
  constexpr int64_t kLeastSide = 8;
  constexpr int64_t kMostTrips = 1 << 22;
  std::array<int64_t, 4> trips{1, 1, 1, 1};
  for (const auto [loop, size] : llvm::enumerate(nest.sizes)) {
    const auto *const repeated =
        llvm::find_if(nest.operands, [&](const Array &array) { return array.strides[loop] == 0; });
    trips.at(repeated - nest.operands.begin()) *= size;
  }
  if (countOf(nest.sizes) < kLeastBlockedProducts || std::min(trips[0], trips[1]) < kLeastSide ||
      std::ranges::max(trips) > kMostTrips)
    return false;
  const bool isSingle = nest.operands[2].element->lane == Lane::Single;
  (isSingle ? multiplyMatrices<float> : multiplyMatrices<double>)(machine, nest, Matrices(nest));
  return true;
}

} // namespace irscope::interpreter
