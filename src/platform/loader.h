// What DllMain sets going.
#pragma once

namespace d3dsan::platform {

/// Intercepts the exports of the runtime DLLs that are loaded, and of those that will be.
void follow_runtimes();
/// Makes dxgidebug.dll and the sdklayers DLLs loadable, as they are where a debug layer is installed.
void offer_sdk_dlls();
/// Gives the layer to the processes that this one starts.
void follow_children();

}  // namespace d3dsan::platform
