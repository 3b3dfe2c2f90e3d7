// compile/menu/links.h: checks what menus name in other files, at the end of `cirrate build`.
//
// No menu's own compile does this, so that a running game can take an edit of a menu and one of its
// script in either order.
#pragma once

#include "compile/build.h"

// Reports each script, handler and menu that is named but missing.
void cir_menus_check_links(CirBuild *build);
