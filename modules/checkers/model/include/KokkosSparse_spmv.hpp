#pragma once

#include "model/api/sparse.hpp"
