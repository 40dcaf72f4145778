// The user's files. A failure is thrown as std::runtime_error, which names the file and the cause.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace d3dsan::cli {

/// UTF-8 text.
std::string read_user_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Opened at once, so that a wrong path shows before any work is done.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);

  std::ostream& stream() { return stream_; }
  /// Throws if anything was lost.
  void close();

 private:
  void require_good() const;

  std::filesystem::path path_;
  std::ofstream stream_;
};

/// Throws if writing there would overwrite a program, or one of the `others` that the command reads or writes.
void require_replaceable(const std::filesystem::path& path, const std::vector<std::filesystem::path>& others);

}  // namespace d3dsan::cli
