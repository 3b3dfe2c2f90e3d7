// platform/variable.h: the environment that this process has, and that its children get.
#pragma once

// Threads: call it while there is only one.
void cir_environment_set(const char *name, const char *value);
