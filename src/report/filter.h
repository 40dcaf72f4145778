// The storage and retrieval filters of an info queue.
#pragma once

#include <vector>

#include "report/tag.h"

namespace d3dsan {

struct FilterLists {
  std::vector<Category> categories;
  std::vector<Severity> severities;
  std::vector<std::int32_t> numbers;

  bool operator==(const FilterLists&) const = default;
};

struct Filter {
  FilterLists allow;
  FilterLists deny;

  /// Any hit in a deny list refuses a message; else it needs a hit in each allow list that is not empty.
  bool passes(const Tag& tag) const;
  void append(const Filter& other);
  bool operator==(const Filter&) const = default;
};

/// Only the top filter applies, and an empty stack passes everything.
class FilterStack {
 public:
  bool passes(const Tag& tag) const { return filters_.empty() || filters_.back().passes(tag); }
  Filter top() const { return filters_.empty() ? Filter() : filters_.back(); }
  std::size_t size() const { return filters_.size(); }

  void push(Filter filter) { filters_.push_back(std::move(filter)); }
  void pop();
  void add_to_top(const Filter& entries);
  void clear_top();

 private:
  std::vector<Filter> filters_;
};

}  // namespace d3dsan
