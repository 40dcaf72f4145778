#include "cli/report/report_host.h"

#include <windows.h>

#include <array>

#include "inject/windows.h"

namespace d3dsan::cli {

std::optional<std::string> first_line_of(Arguments command) {
  std::array<wchar_t, 4096> tool{};
  const std::wstring folders = inject::widen(inject::environment_value("PATH"));
  if (!SearchPathW(folders.c_str(), inject::widen(command.front()).c_str(), L".exe", tool.size(), tool.data(), nullptr))
    return std::nullopt;
  std::vector<std::wstring> words;
  for (const std::string& word : command) words.push_back(inject::widen(word));
  words.front() = tool.data();

  SECURITY_ATTRIBUTES inheritable{.nLength = sizeof(inheritable), .bInheritHandle = TRUE};
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (!CreatePipe(&reading, &writing, &inheritable, 0)) inject::throw_last_error("cannot make a pipe");
  const inject::Handle output(reading);
  inject::start_process(words, CREATE_NO_WINDOW, inject::Handle(writing).get());

  std::string text;
  std::array<char, 4096> buffer{};
  for (DWORD count = 0; ReadFile(reading, buffer.data(), buffer.size(), &count, nullptr);)
    text.append(buffer.data(), count);
  return text.substr(0, text.find('\n'));
}

bool stderr_takes_colour() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace d3dsan::cli
