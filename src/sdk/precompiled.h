// Precompiled for speed only: every file still includes what it uses. CMake names it in angle brackets, which keeps the
// checkout's path out of it and so lets ccache share objects between checkouts.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>
