// ID3D10InfoQueue, ID3D11InfoQueue and ID3D12InfoQueue, which differ only in the names of their types.
#include "com/wrap/hook.h"
#include "com/wrap/info_queue_layout.h"
#include "report/delivery.h"

namespace d3dsan::info_queue {
namespace {

Queue& queue_called(const Call& call) { return call.object().messages(); }

template <class Change>
HRESULT change(const Call& call, Change apply) {
  queue_called(call).change_settings(apply);
  return S_OK;
}

/// The methods for the two stacks differ only in their names.
auto stack_named_by(const Call& call) {
  return std::string_view(call.name().text).find("Storage") != std::string_view::npos ? &QueueSettings::storage
                                                                                      : &QueueSettings::retrieval;
}

template <class Change>
HRESULT change_stack(const Call& call, Change apply) {
  return change(call, [&](QueueSettings& settings) { apply(settings.*stack_named_by(call)); });
}

template <class T>
HRESULT set_break(const Call& call, std::set<T> QueueSettings::*switches, T value, BOOL enabled) {
  return change(call, [&](QueueSettings& settings) {
    if (enabled) {
      (settings.*switches).insert(value);
    } else {
      (settings.*switches).erase(value);
    }
  });
}

template <class T>
BOOL breaks_on(const Call& call, std::set<T> QueueSettings::*switches, T value) {
  return queue_called(call).read_settings(
      [&](const QueueSettings& settings) { return (settings.*switches).contains(value); });
}

}  // namespace

D3DSAN_INSTEAD(ID3D1?InfoQueue::SetMessageCountLimit)
HRESULT set_count_limit(Call& call, UINT64 limit) {
  return change(call, [&](QueueSettings& settings) { settings.count_limit = limit; });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetMessageCountLimit)
UINT64 count_limit(Call& call) {
  return queue_called(call).read_settings([](const QueueSettings& settings) { return settings.count_limit; });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::ClearStoredMessages)
void clear_messages(Call& call) { queue_called(call).clear(); }

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetMessage)
HRESULT get_message(Call& call, UINT64 index, void* buffer, SIZE_T* size) {
  const std::optional<Message> message = queue_called(call).retrieve(index);
  return message ? write_message(*message, static_cast<D3D11_MESSAGE*>(buffer), size) : E_INVALIDARG;
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetNumMessagesAllowedByStorageFilter)
UINT64 allowed_count(Call& call) { return queue_called(call).counts().allowed; }

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetNumMessagesDeniedByStorageFilter)
UINT64 denied_count(Call& call) { return queue_called(call).counts().denied; }

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetNumMessagesDiscardedByMessageCountLimit)
UINT64 discarded_count(Call& call) { return queue_called(call).counts().discarded; }

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetNumStoredMessages)
UINT64 stored_count(Call& call) { return queue_called(call).counts().stored; }

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetNumStoredMessagesAllowedByRetrievalFilter)
UINT64 retrievable_count(Call& call) { return queue_called(call).retrievable_count(); }

D3DSAN_INSTEAD(ID3D1?InfoQueue::Add*FilterEntries)
HRESULT add_filter_entries(Call& call, const void* given) {
  const std::optional<Filter> entries = read_filter(given);
  return entries ? change_stack(call, [&](FilterStack& stack) { stack.add_to_top(*entries); }) : E_INVALIDARG;
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetStorageFilter, ID3D1?InfoQueue::GetRetrievalFilter)
HRESULT get_filter(Call& call, void* buffer, SIZE_T* size) {
  return write_filter(queue_called(call).read_settings(
                          [&](const QueueSettings& settings) { return (settings.*stack_named_by(call)).top(); }),
                      buffer, size);
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::Clear*Filter)
void clear_filter(Call& call) {
  change_stack(call, [](FilterStack& stack) { stack.clear_top(); });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::PushEmpty*Filter)
HRESULT push_empty_filter(Call& call) {
  return change_stack(call, [](FilterStack& stack) { stack.push({}); });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::PushCopyOf*Filter)
HRESULT push_copy_of_filter(Call& call) {
  return change_stack(call, [](FilterStack& stack) { stack.push(stack.top()); });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::PushStorageFilter, ID3D1?InfoQueue::PushRetrievalFilter)
HRESULT push_filter(Call& call, const void* given) {
  const std::optional<Filter> filter = read_filter(given);
  return filter ? change_stack(call, [&](FilterStack& stack) { stack.push(*filter); }) : E_INVALIDARG;
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::Pop*Filter)
void pop_filter(Call& call) {
  change_stack(call, [](FilterStack& stack) { stack.pop(); });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::Get*FilterStackSize)
UINT filter_stack_size(Call& call) {
  return queue_called(call).read_settings(
      [&](const QueueSettings& settings) { return (settings.*stack_named_by(call)).size(); });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::AddMessage)
HRESULT add_message(Call& call, UINT category, UINT severity, UINT number, const char* description) {
  if (!description || category >= category_count || severity >= severity_count) return E_INVALIDARG;
  const Tag tag{static_cast<Category>(category), static_cast<Severity>(severity), static_cast<std::int32_t>(number)};
  Queue& queue = queue_called(call);
  if (queue.admit(tag))
    deliver(queue, {tag, call.api(), std::make_shared<const std::string>(description)},
            id_name(call.api(), tag.number));
  return S_OK;
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::AddApplicationMessage)
HRESULT add_application_message(Call& call, UINT severity, const char* description) {
  const Id id = call.api() == Api::D3D12 ? Id::D3D12_STRING_FROM_APPLICATION : Id::STRING_FROM_APPLICATION;
  return add_message(call, static_cast<UINT>(Category::ApplicationDefined), severity, rule_of(id).tag.number,
                     description);
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::SetBreakOnCategory)
HRESULT set_break_on_category(Call& call, UINT category, BOOL enabled) {
  return category < category_count
             ? set_break(call, &QueueSettings::break_categories, static_cast<Category>(category), enabled)
             : E_INVALIDARG;
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetBreakOnCategory)
BOOL breaks_on_category(Call& call, UINT category) {
  return breaks_on(call, &QueueSettings::break_categories, static_cast<Category>(category));
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::SetBreakOnSeverity)
HRESULT set_break_on_severity(Call& call, UINT severity, BOOL enabled) {
  return severity < severity_count
             ? set_break(call, &QueueSettings::break_severities, static_cast<Severity>(severity), enabled)
             : E_INVALIDARG;
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetBreakOnSeverity)
BOOL breaks_on_severity(Call& call, UINT severity) {
  return breaks_on(call, &QueueSettings::break_severities, static_cast<Severity>(severity));
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::SetBreakOnID)
HRESULT set_break_on_id(Call& call, INT number, BOOL enabled) {
  return set_break(call, &QueueSettings::break_numbers, number, enabled);
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetBreakOnID)
BOOL breaks_on_id(Call& call, INT number) { return breaks_on(call, &QueueSettings::break_numbers, number); }

D3DSAN_INSTEAD(ID3D1?InfoQueue::SetMuteDebugOutput)
void set_muted(Call& call, BOOL muted) {
  change(call, [&](QueueSettings& settings) { settings.muted = muted; });
}

D3DSAN_INSTEAD(ID3D1?InfoQueue::GetMuteDebugOutput)
BOOL is_muted(Call& call) {
  return queue_called(call).read_settings([](const QueueSettings& settings) { return settings.muted; });
}

}  // namespace d3dsan::info_queue
