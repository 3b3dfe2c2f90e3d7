// tinygltf's implementation, alone in a file since it is slow to compile.
//
// Linking Debian's libtinygltf instead does not work: its libdraco exports another build of the
// same symbols, and the dynamic linker takes whichever library comes first.
#define TINYGLTF_IMPLEMENTATION
#include "compile/model/gltf/tinygltf.h"
