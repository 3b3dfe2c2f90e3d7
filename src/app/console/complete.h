// app/console/complete.h: finds what the word being typed could be.
#pragma once

#include "base/buffer.h"
#include "cirrate/api.h"

// Writes each word that could replace all after the last space of `line`, in order, one on a line.
void cir_complete_line(const CirContext *context, const char *line, CirBuffer *words);
