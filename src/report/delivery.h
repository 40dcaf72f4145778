// The last steps of any message, a rule's or the program's own: storage, debugger output and break.
#pragma once

#include "report/catalogue.h"
#include "report/queue.h"

namespace d3dsan {

/// `D3D11 ERROR: description [ EXECUTION ERROR #349: NAME]`, the layout that programs parse.
std::string output_line(const Message& message, const char* id_name);

/// The name that an output line gives an id; empty for DXGI, and for a number that no id has.
const char* id_name(Api api, std::int32_t number);

/// The same for a rule.
inline const char* printed_name(const Rule& rule) { return rule.api == Api::Dxgi ? "" : rule.name; }

/// Takes a message that the queue has admitted. `print` false keeps it out of the debugger output.
void deliver(Queue& queue, Message given, const char* id_name, bool print = true);

/// A line that the program asked for, such as one of a live-object report. It is never a finding.
void deliver_notice(Queue& queue, Api api, const Tag& tag, const char* id_name, std::string description);

}  // namespace d3dsan
