// ID3D12Debug and its versions, the debug device, and message callbacks.
#include <cstring>

#include "com/wrap/adoption.h"
#include "com/wrap/live_report.h"
#include "com/wrap/unknown.h"
#include "d3d12/wrap/experimental_features.h"
#include "d3d12/wrap/records.h"
#include "platform/exports.h"

namespace d3dsan::d3d12 {
namespace {

constexpr GUID debug_class{0xf2352aeb, 0xdd84, 0x49fe, {0xb9, 0x7b, 0xa9, 0xdc, 0xfd, 0xcc, 0x1b, 0x4f}};
constexpr ObjectType debug_type{"D3D12Debug", "ID3D12Debug", Api::D3D12, {}, /*kept_by_others=*/true};

void report_unsupported(Call& call, const char* what) {
  call(Id::D3DSAN_UNSUPPORTED_REQUEST, "d3dsan does not do {}. Its other checks go on.", what);
}

bool is_debug_interface(REFIID iid) {
  const Interface wanted = interface_of(iid);
  return wanted == Interface::ID3D12Debug1 || wanted == Interface::ID3D12Debug2 || wanted == Interface::IUnknown ||
         descends_from(wanted, Interface::ID3D12Debug);
}

HRESULT query_debug(const Call& call, REFIID iid, void** result) {
  static Object& debug = make_standalone(make_record<Object>(debug_type, nullptr),
                                         {Interface::ID3D12Debug1, Interface::ID3D12Debug2, Interface::ID3D12Debug6});
  return result ? query_object(debug, iid, result, call.site()) : S_FALSE;
}

/// For what only a runtime can have. `ask(result)` calls it.
template <class Ask>
HRESULT query_runtime(Call& call, bool exported, REFIID iid, void** result, Ask ask) {
  Out out(result, interface_of(iid));
  call.set_result(exported ? ask(out.real()) : E_NOINTERFACE);
  out.finish(call);
  if (call.succeeded()) return call.result();
  out.abandon();
  if (descends_from(out.expected(), Interface::ID3D12DeviceRemovedExtendedDataSettings))
    report_unsupported(call, "Device Removed Extended Data, and nor does this runtime");
  return E_NOINTERFACE;
}

HRESULT get_debug_interface(platform::ExportCall<decltype(D3D12GetDebugInterface)> runtime, REFIID iid, void** result) {
  static constexpr CallName name{"D3D12GetDebugInterface", Api::D3D12};
  Call call(name, runtime.site);
  if (is_debug_interface(iid)) return query_debug(call, iid, result);
  const ExperimentalFeature* feature = find_feature(known_features(), iid);
  const bool withheld = feature && !(feature->has_interface && enabled_features().contains(iid));
  return query_runtime(call, runtime.original && !withheld, iid, result,
                       [&](void** real) { return runtime.original(iid, real); });
}

HRESULT get_interface(platform::ExportCall<decltype(D3D12GetInterface)> runtime, REFCLSID class_id, REFIID iid,
                      void** result) {
  static constexpr CallName name{"D3D12GetInterface", Api::D3D12};
  Call call(name, runtime.site);
  if (class_id == debug_class && is_debug_interface(iid)) return query_debug(call, iid, result);
  return query_runtime(call, runtime.original != nullptr, iid, result,
                       [&](void** real) { return runtime.original(class_id, iid, real); });
}

const platform::Intercept<get_debug_interface> intercept_get_debug_interface("d3d12.dll", "D3D12GetDebugInterface");
const platform::Intercept<get_interface> intercept_get_interface("d3d12.dll", "D3D12GetInterface");

/// The program reads back what it set, though none of it changes the checks.
struct DebugParameters : Attachment {
  D3D12_DEBUG_FEATURE features{};
  D3D12_DEBUG_DEVICE_GPU_BASED_VALIDATION_SETTINGS gpu_validation{};
  D3D12_DEBUG_DEVICE_GPU_SLOWDOWN_PERFORMANCE_FACTOR slowdown{};
};

/// Empty for an unknown type.
std::span<std::byte> debug_parameter(const Call& call, UINT type) {
  auto& parameters = call.object().attach<DebugParameters>();
  const auto bytes_of = [](auto& value) {
    return std::as_writable_bytes(std::span(&value, 1)).subspan(0, sizeof value);
  };
  switch (type) {
    case D3D12_DEBUG_DEVICE_PARAMETER_FEATURE_FLAGS: return bytes_of(parameters.features);
    case D3D12_DEBUG_DEVICE_PARAMETER_GPU_BASED_VALIDATION_SETTINGS: return bytes_of(parameters.gpu_validation);
    case D3D12_DEBUG_DEVICE_PARAMETER_GPU_SLOWDOWN_PERFORMANCE_FACTOR: return bytes_of(parameters.slowdown);
    default: return {};
  }
}

}  // namespace

// The layer is on from the start, names every object, and follows the queues' order in any case.
D3DSAN_INSTEAD("ID3D12Debug::EnableDebugLayer", "ID3D12Debug1::EnableDebugLayer",
               "ID3D12Debug?::SetEnableSynchronizedCommandQueueValidation", "ID3D12Debug5::SetEnableAutoName")
void accept_standing_setting(Call& /*call*/) {}

D3DSAN_INSTEAD("ID3D12Debug?::SetEnableGPUBasedValidation")
void set_gpu_validation(Call& call, BOOL enabled) {
  if (enabled) report_unsupported(call, "GPU-based validation");
}

D3DSAN_INSTEAD("ID3D12Debug?::SetGPUBasedValidationFlags")
void set_gpu_validation_flags(Call& call, UINT flags) {
  if (flags != 0) report_unsupported(call, "GPU-based validation");
}

D3DSAN_INSTEAD("ID3D12Debug4::DisableDebugLayer")
void disable_debug_layer(Call& call) { report_unsupported(call, "switching the layer off"); }

D3DSAN_INSTEAD("ID3D12Debug6::SetForceLegacyBarrierValidation")
void force_legacy_barrier_validation(Call& /*call*/) {}  // the only kind that the layer has

D3DSAN_INSTEAD("ID3D12DeviceFactory::GetConfigurationInterface")
HRESULT get_factory_configuration(Call& call, REFCLSID class_id, REFIID iid, void** result) {
  if (class_id == debug_class && is_debug_interface(iid)) return query_debug(call, iid, result);
  return query_runtime(call, true, iid, result, [&](void** real) {
    return call.real<ID3D12DeviceFactory>()->GetConfigurationInterface(class_id, iid, real);
  });
}

D3DSAN_INSTEAD("ID3D12DebugDevice*::ReportLiveDeviceObjects")
HRESULT report_live_children(Call& call, UINT flags) { return report_live_device_objects(call, call.object(), flags); }

D3DSAN_INSTEAD("ID3D12DebugDevice?::SetDebugParameter")
HRESULT set_debug_parameter(Call& call, UINT type, const void* data, UINT size) {
  const std::span<std::byte> stored = debug_parameter(call, type);
  if (stored.empty() || size != stored.size() || !call.require_readable(data, size, 2, "pData")) return E_INVALIDARG;
  std::memcpy(stored.data(), data, size);
  static constexpr const char* requests[] = {"the optional debug features", "GPU-based validation",
                                             "slowing the GPU down"};
  if (std::any_of(stored.begin(), stored.end(), [](std::byte each) { return each != std::byte{}; }))
    report_unsupported(call, requests[type]);
  return S_OK;
}

D3DSAN_INSTEAD("ID3D12DebugDevice?::GetDebugParameter")
HRESULT get_debug_parameter(Call& call, UINT type, void* data, UINT size) {
  const std::span<std::byte> stored = debug_parameter(call, type);
  if (stored.empty() || size != stored.size() || !call.require(data, 2, "pData")) return E_INVALIDARG;
  std::memcpy(data, stored.data(), size);
  return S_OK;
}

D3DSAN_INSTEAD("ID3D12DebugDevice::SetFeatureMask")
HRESULT set_debug_features(Call& call, UINT mask) {
  return set_debug_parameter(call, D3D12_DEBUG_DEVICE_PARAMETER_FEATURE_FLAGS, &mask, sizeof mask);
}

D3DSAN_INSTEAD("ID3D12DebugDevice::GetFeatureMask")
D3D12_DEBUG_FEATURE get_debug_features(Call& call) { return call.object().attach<DebugParameters>().features; }

D3DSAN_INSTEAD("ID3D12InfoQueue1::RegisterMessageCallback")
HRESULT register_callback(Call& call, D3D12MessageFunc function, UINT flags, void* context, DWORD* cookie) {
  if (!call.require(cookie, 4, "pCallbackCookie")) return E_INVALIDARG;
  *cookie = 0;
  if (!function || flags > D3D12_MESSAGE_CALLBACK_IGNORE_FILTERS) return E_INVALIDARG;
  *cookie = call.object().messages().listeners.add(
      [=](const Tag& tag, const std::string& description) {
        function(static_cast<D3D12_MESSAGE_CATEGORY>(tag.category), static_cast<D3D12_MESSAGE_SEVERITY>(tag.severity),
                 static_cast<D3D12_MESSAGE_ID>(tag.number), description.c_str(), context);
      },
      flags == D3D12_MESSAGE_CALLBACK_IGNORE_FILTERS);
  return S_OK;
}

D3DSAN_INSTEAD("ID3D12InfoQueue1::UnregisterMessageCallback")
HRESULT unregister_callback(Call& call, DWORD cookie) {
  return call.object().messages().listeners.remove(cookie) ? S_OK : E_INVALIDARG;
}

}  // namespace d3dsan::d3d12
