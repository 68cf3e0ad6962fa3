/* The list of subjects that have something to add to the window. */
#pragma once

/* Call it once, before the first window is made. */
void wg_subjects_register_ui (void);
