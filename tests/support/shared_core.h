// support/shared_core.h: has a test program compile each file of `core/` once, not for each
// project.
#pragma once

// `folder` is that of tests/unit. The tests of the driver and of the shader compiler share nothing.
void cir_test_share_core(const char *folder);
