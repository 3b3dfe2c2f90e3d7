// physics/joints/types.h: the rows that each type of joint is made of.
#pragma once

#include "physics/joints/ends.h"
#include "physics/joints/rows.h"

// Fills `rows`, whose motions and seconds have been set. They keep pointers into `joint`.
void cir_joint_make_rows(CirRows *rows, CirJoint *joint, const CirJointPose *pose);
