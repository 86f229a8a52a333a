// IEEE half precision, as a storage format. It needs no Kokkos, so a judge can use it too.
#pragma once

#include <cstdint>
#include <cstring>

#if defined(__CUDACC__)
#include <cuda_fp16.h>
#endif

#if defined(__CUDACC__) || defined(__HIPCC__)
#define LOCKSTEP_ANYWHERE __attribute__((host)) __attribute__((device)) inline
#else
#define LOCKSTEP_ANYWHERE inline
#endif

namespace lockstep::warp {

// The 16 bits of a number. Half{} is zero. Convert to float to calculate.
enum class Half : std::uint16_t {};

LOCKSTEP_ANYWHERE float to_float(Half value) {
  auto const bits = static_cast<std::uint16_t>(value);
#if defined(__CUDA_ARCH__)
  return __half2float(__ushort_as_half(bits));
#else
  // Moved into a float's fields, the number is 2^112 too small, subnormal or not.
  std::uint32_t wide = (bits & 0x7fffU) << 13U;
  if (wide >= 0x0f800000U) wide |= 0x7f800000U;  // Infinity and NaN.
  wide |= (bits & 0x8000U) << 16U;
  float scaled = 0;
  __builtin_memcpy(&scaled, &wide, sizeof scaled);
  return scaled * 0x1p112F;
#endif
}

// Rounds to the nearest, and ties to even.
LOCKSTEP_ANYWHERE Half to_half(float value) {
#if defined(__CUDA_ARCH__)
  return Half{__half_as_ushort(__float2half_rn(value))};
#else
  std::uint32_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof bits);
  std::uint32_t const sign = (bits >> 16U) & 0x8000U;
  std::uint32_t const magnitude = bits & 0x7fffffffU;
  if (magnitude > 0x7f800000U) return static_cast<Half>(sign | 0x7e00U);
  if (magnitude >= 0x47800000U) return static_cast<Half>(sign | 0x7c00U);
  if (magnitude < 0x33000000U) return static_cast<Half>(sign);

  std::uint32_t const exponent = magnitude >> 23U;
  bool const normal = exponent > 112;
  std::uint32_t const digits =
      normal ? magnitude - (112U << 23U) : (magnitude & 0x7fffffU) | 0x800000U;
  std::uint32_t const dropped = normal ? 13 : 126 - exponent;
  std::uint32_t const odd = (digits >> dropped) & 1U;
  return static_cast<Half>(sign | ((digits + (1U << (dropped - 1)) - 1 + odd) >> dropped));
#endif
}

}  // namespace lockstep::warp
