#include "driver/driver.hpp"

#include "released.hpp"

DRIVER_ENTRY(released) {
  auto const values = call.input<int*>("values");
  auto const magnitudes = call.output<int*>("magnitudes", values.extent(0));
  call.run([&] { lab::take_magnitudes(values, magnitudes); });
}
