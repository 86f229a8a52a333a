#include "driver/driver.hpp"

#include "dot.hpp"
#include "driver/instruction_counter.hpp"

DRIVER_ENTRY(dot) {
  auto const x = call.input<double*>("x");
  auto const y = call.input<double*>("y");
  double result = 0;
  lockstep::driver::run_counted(call, [&] { result = lab::dot(x, y); });
  call.reply("result", result);
}
