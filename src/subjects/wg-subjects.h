/* The list of subjects, which both programs and the tests share. */
#pragma once

/* Call it once, before anything is opened. */
void wg_subjects_register (void);
