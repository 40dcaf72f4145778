#include "cli/report/files.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace d3dsan::cli {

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
  if (!stream_) throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

bool is_same_file(const std::filesystem::path& left, const std::filesystem::path& right) {
  std::error_code missing;
  return is_regular_file(left, missing) && equivalent(left, right, missing);
}

}  // namespace d3dsan::cli
