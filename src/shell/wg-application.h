/* The program: its command line, its own actions, and a window for each time that it is started. */
#pragma once

#include <adwaita.h>

#define WG_TYPE_APPLICATION (wg_application_get_type ())
G_DECLARE_FINAL_TYPE (WgApplication, wg_application, WG, APPLICATION, AdwApplication)

WgApplication *wg_application_new (void);
