// Finds rules by what a user types, and explains them.
#pragma once

#include <string>
#include <vector>

#include "report/catalogue.h"

namespace d3dsan::cli {

inline const Explanation& explanation_of(Id id) { return explanations[static_cast<unsigned>(id)]; }

/// The name with its API's prefix, which no other rule has: D3D11_MESSAGE_ID_DEVICE_DRAW_SAMPLER_NOT_SET.
std::string full_name(Id id);

/// By number, or by name in any case, with or without the prefix. In a name, `*` stands for any text.
const std::vector<Id>& find_rules(std::string_view typed);
/// Why find_rules found none, with the closest name.
std::string no_such_rule(std::string_view typed);

/// What `d3dsan explain` prints.
std::string explain(Id id);

}  // namespace d3dsan::cli
