// compile/driver/shard.h: which units fall to one of several machines that split a build.
//
// The machines do not talk. Each compiles all that is quick, which shows it what else there is, and
// of the costly units only those whose hash is its own.
#pragma once

#include "asset/message.h"
#include "compile/driver/unit.h"

// `user` is the unit that names this one, or 0.
bool cir_shard_takes(CirShard shard, const CirWorkshop *workshop, CirName unit, CirName user);
