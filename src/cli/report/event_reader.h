// The launcher's end of the channel. Any number of readers may follow one folder:
//
//     EventReader reader(channel);
//     for (const Event& event : reader.take({"film"}))
//       show(event.fields.at("picture"), reader.stack(event.process, event.fields.at("stack")));
#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "cli/report/symbolizer.h"

namespace d3dsan::cli {

struct Event {
  std::string process;  // names the process that sent it
  std::string kind;
  nlohmann::json fields;  // as given to send_event; text is valid UTF-8, but may hold anything else
};

class EventReader {
 public:
  explicit EventReader(std::filesystem::path channel) : channel_(std::move(channel)) {}

  /// The events of these kinds that have arrived since the last call, each process's in order.
  std::vector<Event> take(const std::set<std::string>& kinds);

  /// The stack that a field of one of the process's events names. Its texts last as long as this reader.
  Stack stack(const std::string& process, std::uint32_t id);
  /// The present value of one of a process's counters.
  std::uint64_t counter(const std::string& process, std::uint32_t index) const;

  /// Those that have loaded the layer.
  std::vector<std::string> processes() const;
  /// Lines that were cut short, as by a full disk.
  std::size_t damaged_events() const { return damaged_events_; }
  const Symbolizer& symbolizer() const { return symbolizer_; }

 private:
  struct Sender {
    std::uintmax_t bytes_read = 0;
    std::map<std::uint32_t, Symbolizer::Module*> modules;
    std::unordered_map<std::uint32_t, std::vector<const Symbolizer::Place*>> stacks;
  };

  void read_file(const std::filesystem::path& path, const std::set<std::string>& kinds, std::vector<Event>& events);
  void add_module(Sender& sender, const nlohmann::json& fields);
  void add_stack(Sender& sender, const nlohmann::json& fields);

  std::filesystem::path channel_;
  std::map<std::string, Sender> senders_;
  Symbolizer symbolizer_;
  std::size_t damaged_events_ = 0;
  // The last file of counters stays open, since a process's are mostly read together.
  mutable std::string counted_process_;
  mutable std::ifstream counters_;
};

}  // namespace d3dsan::cli
