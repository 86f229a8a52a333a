// All that a lab's check.cpp needs. docs/authors.md explains how to write one.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "judge/compare.hpp"
#include "judge/efficiency.hpp"
#include "judge/picture.hpp"
#include "judge/random.hpp"
#include "judge/request.hpp"
#include "judge/scaling.hpp"
#include "judge/setting.hpp"
#include "judge/verdict.hpp"
