#include "support.h"

namespace d3dsan::test {
namespace {

constexpr auto warning = D3D11_MESSAGE_SEVERITY_WARNING;
constexpr auto error = D3D11_MESSAGE_SEVERITY_ERROR;

/// The queue of a device of its own, so that counters start at 0.
struct FreshQueue {
  void add(const char* text, D3D11_MESSAGE_SEVERITY severity = warning,
           D3D11_MESSAGE_CATEGORY category = D3D11_MESSAGE_CATEGORY_EXECUTION, int id = 349) const {
    REQUIRE(queue->AddMessage(category, severity, static_cast<D3D11_MESSAGE_ID>(id), text) == S_OK);
  }

  Texts texts() const {
    Texts found(queue->GetNumStoredMessagesAllowedByRetrievalFilter());
    for (std::size_t index = 0; index < found.size(); ++index) {
      D3D11_MESSAGE buffer[8];
      SIZE_T size = sizeof buffer;
      REQUIRE(queue->GetMessage(index, buffer, &size) == S_OK);
      found[index] = buffer->pDescription;
    }
    return found;
  }

  ComPtr<ID3D11InfoQueue> queue = as<ID3D11InfoQueue>(create_device());
};

TEST_CASE_FIXTURE(FreshQueue, "a new queue denies INFO, and GetMessage takes two calls") {
  CHECK(queue->GetMessageCountLimit() == 1024);
  CHECK(queue->GetStorageFilterStackSize() == 1);
  CHECK(queue->GetRetrievalFilterStackSize() == 0);
  add("chatter", D3D11_MESSAGE_SEVERITY_INFO);
  REQUIRE(queue->AddApplicationMessage(error, "100% {mine}") == S_OK);
  CHECK(queue->GetNumMessagesDeniedByStorageFilter() == 1);
  CHECK(queue->GetNumMessagesAllowedByStorageFilter() == 1);

  SIZE_T size = 0;
  REQUIRE(queue->GetMessage(0, nullptr, &size) == S_FALSE);
  REQUIRE(size == sizeof(D3D11_MESSAGE) + 12);
  D3D11_MESSAGE buffer[2];
  SIZE_T too_small = size - 1;
  CHECK(queue->GetMessage(0, buffer, &too_small) == E_INVALIDARG);
  REQUIRE(queue->GetMessage(0, buffer, &size) == S_OK);
  CHECK(buffer->Category == D3D11_MESSAGE_CATEGORY_APPLICATION_DEFINED);
  CHECK(buffer->Severity == error);
  CHECK(buffer->ID == D3D11_MESSAGE_ID_STRING_FROM_APPLICATION);
  CHECK(static_cast<const void*>(buffer->pDescription) == &buffer[1]);
  CHECK(buffer->DescriptionByteLength == 12);
  CHECK(texts() == Texts{"100% {mine}"});

  CHECK(queue->GetMessage(1, nullptr, &size) == E_INVALIDARG);
  CHECK(queue->GetMessage(0, nullptr, nullptr) == E_INVALIDARG);
  CHECK(queue->GetMessage(0, reinterpret_cast<D3D11_MESSAGE*>(8), &size) == E_INVALIDARG);
  CHECK(queue->AddApplicationMessage(error, nullptr) == E_INVALIDARG);
  CHECK(queue->AddApplicationMessage(static_cast<D3D11_MESSAGE_SEVERITY>(5), "x") == E_INVALIDARG);
  CHECK(queue->PushStorageFilter(nullptr) == E_INVALIDARG);
  D3D11_INFO_QUEUE_FILTER without_list{.DenyList = {.NumIDs = 3}};
  CHECK(queue->AddRetrievalFilterEntries(&without_list) == E_INVALIDARG);
}

TEST_CASE_FIXTURE(FreshQueue, "the count limit discards the oldest messages") {
  REQUIRE(queue->SetMessageCountLimit(3) == S_OK);
  for (const char* text : {"a", "b", "c", "d"}) add(text);
  CHECK(texts() == Texts{"b", "c", "d"});
  queue->SetMessageCountLimit(1);
  CHECK(texts() == Texts{"d"});
  CHECK(queue->GetNumMessagesDiscardedByMessageCountLimit() == 3);
  queue->ClearStoredMessages();
  CHECK(queue->GetNumStoredMessages() == 0);
  CHECK(queue->GetNumMessagesAllowedByStorageFilter() == 4);

  queue->SetMuteDebugOutput(TRUE);
  queue->SetMessageCountLimit(UINT64_MAX);
  for (int count = 0; count < 1100; ++count) add("many");
  CHECK(queue->GetNumStoredMessages() == 1100);
}

TEST_CASE_FIXTURE(FreshQueue, "only the top filter of each stack applies") {
  D3D11_MESSAGE_SEVERITY denied = warning;
  D3D11_INFO_QUEUE_FILTER no_warnings = denying(denied);
  REQUIRE(queue->PushStorageFilter(&no_warnings) == S_OK);
  add("denied");
  add("info", D3D11_MESSAGE_SEVERITY_INFO);
  queue->PushCopyOfStorageFilter();
  add("denied by the copy");
  queue->ClearStorageFilter();
  add("cleared");
  CHECK(queue->GetStorageFilterStackSize() == 3);
  for (int pops = 0; pops < 4; ++pops) queue->PopStorageFilter();
  CHECK(queue->GetStorageFilterStackSize() == 0);
  add("error", error);
  CHECK(texts() == Texts{"info", "cleared", "error"});

  REQUIRE(queue->AddRetrievalFilterEntries(&no_warnings) == S_OK);
  CHECK(queue->GetRetrievalFilterStackSize() == 1);
  add("hidden");
  CHECK(texts() == Texts{"info", "error"});
  CHECK(queue->GetNumStoredMessages() == 4);
  queue->PushEmptyRetrievalFilter();
  CHECK(texts().size() == 4);
  queue->PopRetrievalFilter();
  queue->PushCopyOfRetrievalFilter();
  CHECK(texts().size() == 2);
  queue->ClearRetrievalFilter();
  CHECK(texts().size() == 4);
}

TEST_CASE_FIXTURE(FreshQueue, "a filter needs a hit in each allow list, and reads back packed") {
  D3D11_MESSAGE_CATEGORY category = D3D11_MESSAGE_CATEGORY_EXECUTION;
  D3D11_MESSAGE_SEVERITY severity = error;
  D3D11_MESSAGE_ID ids[] = {static_cast<D3D11_MESSAGE_ID>(7), static_cast<D3D11_MESSAGE_ID>(9)};
  D3D11_INFO_QUEUE_FILTER filter{{1, &category, 1, &severity, 0, nullptr}, {0, nullptr, 0, nullptr, 2, ids}};
  REQUIRE(queue->PushStorageFilter(&filter) == S_OK);
  add("passes", error);
  add("wrong severity");
  add("wrong category", error, D3D11_MESSAGE_CATEGORY_CLEANUP);
  add("denied id", error, category, 9);
  CHECK(texts() == Texts{"passes"});

  SIZE_T size = 0;
  REQUIRE(queue->GetStorageFilter(nullptr, &size) == S_FALSE);
  REQUIRE(size == sizeof filter + 4 * sizeof(int));
  D3D11_INFO_QUEUE_FILTER read[2];
  REQUIRE(queue->GetStorageFilter(read, &size) == S_OK);
  CHECK(static_cast<void*>(read->AllowList.pCategoryList) == &read[1]);
  CHECK(*read->AllowList.pSeverityList == error);
  REQUIRE(read->DenyList.NumIDs == 2);
  CHECK(read->DenyList.pIDList[1] == ids[1]);
  CHECK(queue->GetRetrievalFilter(nullptr, &size) == S_FALSE);
  CHECK(size == sizeof filter);
}

TEST_CASE_FIXTURE(FreshQueue, "messages reach the debugger unless muted, and break when asked to") {
  const DebuggerView debugger;
  const std::string tail = " [ EXECUTION ERROR #349: DEVICE_DRAW_INPUTLAYOUT_NOT_SET]\n";
  add("plain", error);
  CHECK(debugger.lines == Texts{"D3D11 ERROR: plain" + tail});
  CHECK(debugger.breaks.empty());

  REQUIRE(queue->SetBreakOnSeverity(error, TRUE) == S_OK);
  CHECK(queue->GetBreakOnSeverity(error));
  CHECK_FALSE(queue->GetBreakOnSeverity(warning));
  add("fatal", error);
  CHECK(debugger.breaks == std::vector<ULONG_PTR>{error});
  CHECK(debugger.lines.back() ==
        "D3D11: **BREAK** enabled for the previous message, which was: [ ERROR EXECUTION #349: "
        "DEVICE_DRAW_INPUTLAYOUT_NOT_SET ]\n");

  queue->SetMuteDebugOutput(TRUE);
  CHECK(queue->GetMuteDebugOutput());
  queue->SetBreakOnCategory(D3D11_MESSAGE_CATEGORY_CLEANUP, TRUE);
  queue->SetBreakOnID(static_cast<D3D11_MESSAGE_ID>(7), TRUE);
  CHECK(queue->GetBreakOnCategory(D3D11_MESSAGE_CATEGORY_CLEANUP));
  CHECK(queue->GetBreakOnID(static_cast<D3D11_MESSAGE_ID>(7)));
  add("muted");
  add("by category", warning, D3D11_MESSAGE_CATEGORY_CLEANUP);
  add("by id", warning, D3D11_MESSAGE_CATEGORY_SHADER, 7);
  add("filtered", D3D11_MESSAGE_SEVERITY_INFO, D3D11_MESSAGE_CATEGORY_CLEANUP);
  queue->SetBreakOnSeverity(error, FALSE);
  add("no longer", error);
  CHECK(debugger.breaks.size() == 3);
  CHECK(debugger.lines.size() == 3);
  CHECK(queue->GetNumStoredMessages() == 6);
}

}  // namespace
}  // namespace d3dsan::test
