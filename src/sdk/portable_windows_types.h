// The Windows types that Direct3D's structs are made of, for builds without Windows.
#pragma once

#include <cstddef>
#include <cstdint>

using BYTE = std::uint8_t;
using UINT8 = std::uint8_t;
using INT8 = std::int8_t;
using UINT16 = std::uint16_t;
using USHORT = std::uint16_t;
using WORD = std::uint16_t;
using INT = std::int32_t;
using LONG = std::int32_t;
using BOOL = std::int32_t;
using WINBOOL = std::int32_t;
using HRESULT = std::int32_t;
using UINT = std::uint32_t;
using UINT32 = std::uint32_t;
using ULONG = std::uint32_t;
using DWORD = std::uint32_t;
using INT64 = std::int64_t;
using UINT64 = std::uint64_t;
using ULONGLONG = std::uint64_t;
using LARGE_INTEGER = std::int64_t;
using SIZE_T = std::size_t;
using LONG_PTR = std::intptr_t;
using FLOAT = float;
using WCHAR = wchar_t;
using LPCSTR = const char*;
using LPCWSTR = const wchar_t*;
using HANDLE = void*;
using HWND = struct WindowHandle*;
using HMONITOR = struct MonitorHandle*;
struct IUnknown;

#define __MSABI_LONG(value) value

inline constexpr BOOL TRUE = 1;
inline constexpr BOOL FALSE = 0;

struct GUID {
  std::uint32_t Data1;
  std::uint16_t Data2, Data3;
  std::uint8_t Data4[8];
};
struct LUID {
  DWORD LowPart;
  LONG HighPart;
};
struct RECT {
  LONG left, top, right, bottom;
};
struct POINT {
  LONG x, y;
};
struct SIZE {
  LONG cx, cy;
};
