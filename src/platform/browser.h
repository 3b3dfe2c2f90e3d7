// platform/browser.h: shows a page in the user's web browser.
#pragma once

#include "cirrate/error.h"

// Starts the program that BROWSER names, or else the desktop's own. It outlives this process.
bool cir_browser_open(const char *url, CirError *error);
