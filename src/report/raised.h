// The findings of a call that is still running, for features that show them beside it.
#pragma once

#include <string>
#include <vector>

#include "report/queue.h"
#include "report/reporter.h"

namespace d3dsan {

/// Until this is called, findings_of gives nothing.
void keep_raised_findings();

/// The output lines of what the call has raised so far, repeats of earlier calls' findings included.
std::vector<std::string> findings_of(const Reporter& call);

/// The reporter's side.
void forget_raised(const Reporter& call);
void note_raised(const Reporter& call, const Message& message, const char* id_name);

}  // namespace d3dsan
