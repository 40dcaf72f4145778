#include "cli/report/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

namespace d3dsan::cli {
namespace {

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, std::string_view cause) {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), cause));
}

/// Neither need exist yet. A device such as /dev/null may be named twice.
bool is_same_file(const std::filesystem::path& left, const std::filesystem::path& right) {
  std::error_code error;
  if (exists(left, error)) return is_regular_file(left, error) && equivalent(left, right, error);
  return !right.empty() && weakly_canonical(absolute(left), error) == weakly_canonical(absolute(right), error) &&
         !error;
}

}  // namespace

std::string read_user_file(const std::filesystem::path& path, std::size_t most_bytes) {
  const auto failure = [&](std::string_view cause) {
    return std::runtime_error(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 1 << 16> block{}; file.read(block.data(), block.size()) || file.gcount() > 0;) {
    text.append(block.data(), file.gcount());
    if (text.size() > most_bytes) throw failure(fmt::format("it is larger than {} MiB", most_bytes >> 20));
  }
  if (!file.eof()) throw failure(std::strerror(errno));
  if (text.find('\0') != std::string::npos) throw failure("it is binary or UTF-16; save it as UTF-8");
  return text;
}

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)), stream_(path_, std::ios::binary) {
  require_good();
}

void OutputFile::close() {
  stream_.close();
  require_good();
}

void OutputFile::require_good() const {
  if (!stream_) refuse_to_write(path_, std::strerror(errno));
}

void require_replaceable(const std::filesystem::path& path, const std::vector<std::filesystem::path>& others) {
  if (std::any_of(others.begin(), others.end(), [&](const auto& other) { return is_same_file(path, other); }))
    refuse_to_write(path, "another argument names the same file");
  // A report's path is easily mistaken for the program's, as in `--json game.exe level1`.
  std::error_code missing;
  if (std::string start(2, '\0');
      is_regular_file(path, missing) && std::ifstream(path).read(start.data(), 2) && start == "MZ")
    refuse_to_write(path, "it is a Windows program");
}

}  // namespace d3dsan::cli
