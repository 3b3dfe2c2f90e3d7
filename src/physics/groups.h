// physics/groups.h: the names of collision groups.
#pragma once

#include "cirrate/physics.h"

// The key of project.sjson that adds groups, and its type, which is a list of CirName.
#define CIR_GROUPS_KEY "collision_groups"
extern const CirType cir_type_group_list;
