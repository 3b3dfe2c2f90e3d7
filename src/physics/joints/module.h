// physics/joints/module.h: joints and grabs. They have no system, since the physics step runs them.
#pragma once

#include "cirrate/joint.h"

extern const CirModule cir_joints_module;
extern const CirService cir_joint_debug_service;
extern const CirApi cir_joint_api;
extern const CirApi cir_grab_api;
