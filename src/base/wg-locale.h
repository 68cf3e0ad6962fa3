#pragma once

/* Sets up the user's language for a program. Numbers keep the decimal point in every locale: they
 * go into reports, rendered labels and lists such as "1.5, 2", which must read alike everywhere. */
void wg_locale_init (void);
/* Turns translation off from here on. Call it before any thread is started. */
void wg_locale_use_english (void);
