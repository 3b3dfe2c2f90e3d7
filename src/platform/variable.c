#define _GNU_SOURCE
#include "platform/variable.h"

#include <stdlib.h>

void cir_environment_set(const char *name, const char *value)
{
    setenv(name, value, 1);
}
