#pragma once

#include "model/api/blas.hpp"
