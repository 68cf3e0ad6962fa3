/* Saying why an object looks otherwise than its texture or its settings lead one to expect. */
#pragma once

#include "scenes/wg-scene.h"

#include <gtk/gtk.h>

/* Puts the reasons in `label`, and hides it if there are none. */
void wg_shape_notes_show (GtkLabel *label, const WgScene *scene, const WgNovaObject *object);
