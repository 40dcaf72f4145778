#include "report/filter.h"

#include <algorithm>

namespace d3dsan {
namespace {

template <class T>
bool lists(const std::vector<T>& list, T value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

template <class T>
bool admits(const std::vector<T>& allowed, const std::vector<T>& denied, T value) {
  return !lists(denied, value) && (allowed.empty() || lists(allowed, value));
}

void append_lists(FilterLists& to, const FilterLists& from) {
  to.categories.insert(to.categories.end(), from.categories.begin(), from.categories.end());
  to.severities.insert(to.severities.end(), from.severities.begin(), from.severities.end());
  to.numbers.insert(to.numbers.end(), from.numbers.begin(), from.numbers.end());
}

}  // namespace

bool Filter::passes(const Tag& tag) const {
  return admits(allow.severities, deny.severities, tag.severity) &&
         admits(allow.categories, deny.categories, tag.category) && admits(allow.numbers, deny.numbers, tag.number);
}

void Filter::append(const Filter& other) {
  append_lists(allow, other.allow);
  append_lists(deny, other.deny);
}

void FilterStack::pop() {
  if (!filters_.empty()) filters_.pop_back();
}

void FilterStack::add_to_top(const Filter& entries) {
  if (filters_.empty()) filters_.emplace_back();
  filters_.back().append(entries);
}

void FilterStack::clear_top() {
  if (!filters_.empty()) filters_.back() = {};
}

}  // namespace d3dsan
