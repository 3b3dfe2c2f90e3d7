// platform/crash.h: leaves a log if the process crashes, and then lets it die as it would have.
#pragma once

// The log at `path` gets `title`, the cause, a stack trace and the last lines that were logged. Its
// folder must exist. Call it once, from the main thread.
void cir_crash_log_start(const char *path, const char *title);
