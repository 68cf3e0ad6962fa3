/* The page of a Sound or a Music: its waveform, and the controls that play it. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_SOUND_PAGE (wg_sound_page_get_type ())
G_DECLARE_FINAL_TYPE (WgSoundPage, wg_sound_page, WG, SOUND_PAGE, WgPage)

extern const WgPageInfo wg_sound_page_info;
