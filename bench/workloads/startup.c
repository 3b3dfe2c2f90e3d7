// From the start of the process to one lit cube in a window.
#include "workload.h"

static void init(CirContext *context, void *data)
{
    (void)data;
    stage_set_up(context, (CirVec3){{2, 2, 3}});
    stage_add_sun(context);
    stage_add_cube(context, 1);
}

const Workload startup_workload = {.name = "startup", .init = init};
