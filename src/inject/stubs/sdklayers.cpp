// d3d11_1sdklayers.dll and its like. Programs load them only to learn whether a debug layer is installed.
extern "C" __declspec(dllexport) void d3dsan_stub() {}
