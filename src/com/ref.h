#pragma once

#include <concepts>
#include <utility>

namespace d3dsan {

/// Keeps an object's record in memory. It holds no reference on the runtime's object, which may be gone.
template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(T* record) : record_(record) {
    if (record_) record_->retain_record();
  }
  Ref(const Ref& other) : Ref(other.record_) {}
  Ref(Ref&& other) noexcept : record_(std::exchange(other.record_, nullptr)) {}
  template <std::derived_from<T> Derived>
  Ref(const Ref<Derived>& other) : Ref(other.get()) {}
  template <std::derived_from<T> Derived>
  Ref(Ref<Derived>&& other) noexcept : record_(other.detach()) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(record_, other.record_);
    return *this;
  }
  ~Ref() {
    if (record_) record_->release_record();
  }

  /// Takes over a reference that the caller holds, and gives one away.
  static Ref attach(T* record) {
    Ref taken;
    taken.record_ = record;
    return taken;
  }
  T* detach() { return std::exchange(record_, nullptr); }

  T* get() const { return record_; }
  T* operator->() const { return record_; }
  T& operator*() const { return *record_; }
  explicit operator bool() const { return record_ != nullptr; }
  bool operator==(const Ref&) const = default;

 private:
  T* record_ = nullptr;
};

}  // namespace d3dsan
