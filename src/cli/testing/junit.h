// cli/testing/junit.h: results in the XML that CI servers read.
#pragma once

#include "base/buffer.h"
#include "cli/testing/case.h"

// Writes one suite for each file, whose cases must be next to each other.
void cir_junit_write(CirBuffer *xml, const CirTestCase *cases, uint32_t count);
