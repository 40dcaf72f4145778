#include "report/subject.h"

#include <mutex>

namespace d3dsan {
namespace {

// Any thread may rename an object while another reports on it.
std::mutex subject_names_mutex;

}  // namespace

std::string Subject::name() const {
  std::scoped_lock lock(subject_names_mutex);
  return name_ ? *name_ : std::string();
}

void Subject::set_name(std::string name) {
  auto replacement = name.empty() ? nullptr : std::make_unique<std::string>(std::move(name));
  std::scoped_lock lock(subject_names_mutex);
  name_.swap(replacement);
}

std::string Subject::describe() const {
  const std::string own_name = name();
  if (own_name.empty()) return fmt::format("{} #{}", type_label(), serial);
  return fmt::format("{} #{} \"{}\"", type_label(), serial, own_name);
}

}  // namespace d3dsan
