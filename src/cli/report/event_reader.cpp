#include "cli/report/event_reader.h"

#include <utility>

#include "channel/protocol.h"

namespace d3dsan::cli {

std::vector<Event> EventReader::take(const std::set<std::string>& kinds) {
  std::set<std::filesystem::path> files;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(channel_, unreadable))
    if (entry.path().extension() == channel::events_extension) files.insert(entry.path());
  std::vector<Event> events;
  for (const auto& file : files) read_file(file, kinds, events);
  return events;
}

void EventReader::read_file(const std::filesystem::path& path, const std::set<std::string>& kinds,
                            std::vector<Event>& events) {
  const std::string process = path.stem().string();
  Sender& sender = senders_[process];
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(sender.bytes_read));
  // A last line without its end is still being written.
  for (std::string line; std::getline(file, line) && !file.eof(); sender.bytes_read += line.size() + 1) {
    try {
      auto fields = nlohmann::json::parse(line);
      const std::string kind = fields.at("kind");
      if (kind == channel::kind::module) add_module(sender, fields);
      if (kind == channel::kind::stack) add_stack(sender, fields);
      if (kinds.contains(kind)) events.push_back({process, kind, std::move(fields)});
    } catch (const nlohmann::json::exception&) {
      ++damaged_events_;
    }
  }
}

void EventReader::add_module(Sender& sender, const nlohmann::json& fields) {
#ifdef _WIN32
  const char* path = "path";
#else
  const char* path = "unix_path";
#endif
  sender.modules[fields.at("id")] =
      &symbolizer_.module_of({fields.at(path), fields.at("system"), fields.at("has_symbol_table")});
}

void EventReader::add_stack(Sender& sender, const nlohmann::json& fields) {
  auto& places = sender.stacks[fields.at("id")];
  for (const auto& frame : fields.at("frames")) {
    Symbolizer::Module* module = sender.modules[frame.at("module")];
    places.push_back(symbolizer_.expect(module ? *module : symbolizer_.module_of({}), frame.at("offset")));
  }
}

Stack EventReader::stack(const std::string& process, std::uint32_t id) {
  return symbolizer_.symbolize(senders_.at(process).stacks[id]);
}

std::uint64_t EventReader::counter(const std::string& process, std::uint32_t index) const {
  if (std::exchange(counted_process_, process) != process || !counters_) {
    counters_.close();
    counters_.rdbuf()->pubsetbuf(nullptr, 0);
    counters_.open(channel_ / (process + channel::counts_extension), std::ios::binary);
  }
  std::uint64_t count = 0;
  counters_.seekg(static_cast<std::streamoff>(index * sizeof count))
      .read(reinterpret_cast<char*>(&count), sizeof count);
  return count;
}

std::vector<std::string> EventReader::processes() const {
  std::vector<std::string> names;
  for (const auto& [name, sender] : senders_) names.push_back(name);
  return names;
}

}  // namespace d3dsan::cli
