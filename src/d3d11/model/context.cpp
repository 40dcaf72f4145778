#include "d3d11/model/context.h"

#include <algorithm>

#include "report/text.h"

namespace d3dsan::d3d11 {

std::string Context::annotation_path() const {
  std::string path;
  for (std::size_t level = 0; level < std::min(annotation_depth, annotations.size()); ++level)
    path += fmt::format("{}\"{}\"", level ? " > " : "", to_utf8(annotations[level]));
  return path;
}

}  // namespace d3dsan::d3d11
