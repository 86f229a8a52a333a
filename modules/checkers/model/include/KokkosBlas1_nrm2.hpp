#pragma once

#include "model/api/kernels.hpp"
