# Precompiled for speed only: every file still includes what it uses. None of the project's own headers is among them,
# which lets ccache share the result between checkouts.
add_compile_options(-fpch-preprocess)
set(standard_headers <fmt/core.h> <algorithm> <array> <atomic> <bit> <cmath> <deque> <functional> <map> <memory> <mutex>
    <optional> <set> <span> <string> <unordered_map> <unordered_set> <vector>)
set(windows_headers ${standard_headers} <windows.h> <d3d11_4.h> <dxgi1_6.h> <d3d10_1.h> <d3d10sdklayers.h>
    <d3d11sdklayers.h> <dxgidebug.h> <directx/d3d12.h> <directx/d3d12sdklayers.h> <wrl/client.h>)
set(launcher_headers ${standard_headers} <nlohmann/json.hpp> <chrono> <filesystem> <fstream> <thread>)
