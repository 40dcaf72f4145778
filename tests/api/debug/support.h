#pragma once

#include <algorithm>
#include <cstring>

#include "support/windows/screen.h"

namespace d3dsan::test {

inline constexpr GUID name_key{0x429b8c22, 0x9188, 0x4b0c, {0x87, 0x42, 0xac, 0xb0, 0xbf, 0x85, 0xc2, 0x00}};

template <class Named>
void give_name(const ComPtr<Named>& object, const char* name) {
  REQUIRE(object->SetPrivateData(name_key, std::strlen(name), name) == S_OK);
}

inline bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

template <class Message>
std::vector<std::string> texts_of(const std::vector<Message>& messages) {
  std::vector<std::string> texts;
  texts.reserve(messages.size());
  for (const Message& message : messages) texts.push_back(message.text);
  return texts;
}

using Texts = std::vector<std::string>;

inline D3D11_INFO_QUEUE_FILTER denying(D3D11_MESSAGE_SEVERITY& severity) {
  return {.DenyList = {.NumSeverities = 1, .pSeverityList = &severity}};
}

/// Collects what reaches OutputDebugString and the breaks that are raised, as a debugger would.
class DebuggerView {
 public:
  DebuggerView() : handler_(AddVectoredExceptionHandler(1, on_exception)) {
    lines.clear();
    breaks.clear();
  }
  ~DebuggerView() { RemoveVectoredExceptionHandler(handler_); }
  DebuggerView(const DebuggerView&) = delete;
  DebuggerView& operator=(const DebuggerView&) = delete;

  static inline Texts lines;
  /// The first parameter of each.
  static inline std::vector<ULONG_PTR> breaks;

 private:
  static LONG CALLBACK on_exception(EXCEPTION_POINTERS* pointers) {
    const EXCEPTION_RECORD& record = *pointers->ExceptionRecord;
    if (record.ExceptionCode == DBG_PRINTEXCEPTION_C)
      lines.emplace_back(reinterpret_cast<const char*>(record.ExceptionInformation[1]));
    if (record.ExceptionCode != 0x87A) return EXCEPTION_CONTINUE_SEARCH;
    breaks.push_back(record.ExceptionInformation[0]);
    return EXCEPTION_CONTINUE_EXECUTION;
  }

  void* handler_;
};

}  // namespace d3dsan::test
