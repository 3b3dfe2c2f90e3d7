// app/console/help.h: what `help` says, all of it from the API table and the variables.
#pragma once

#include "base/buffer.h"
#include "cirrate/api.h"

// An empty topic lists the commands. Fails if no name starts with the topic.
bool cir_help_write(const CirContext *context, const char *topic, CirBuffer *text, CirError *error);
