/* Plays one audio through GTK's media stream. The stream is made only when the user first plays,
 * and gets a temporary copy of the stored file, whose extension says what it was recognised as.
 *
 * Signal: "changed", when any of the getters has another answer. */
#pragma once

#include "core/wg-inspection.h"

#include <gtk/gtk.h>

#define WG_TYPE_AUDIO_PLAYER (wg_audio_player_get_type ())
G_DECLARE_FINAL_TYPE (WgAudioPlayer, wg_audio_player, WG, AUDIO_PLAYER, GObject)

WgAudioPlayer *wg_audio_player_new (void);
/* Stops, and takes a reference on `inspection`, which has audio or is NULL. */
void wg_audio_player_set_inspection (WgAudioPlayer *self, WgInspection *inspection);

/* Audio that is not playable is never played. */
void wg_audio_player_set_playing (WgAudioPlayer *self, gboolean playing);
gboolean wg_audio_player_get_playing (WgAudioPlayer *self);
void wg_audio_player_set_looping (WgAudioPlayer *self, gboolean looping);
/* These are in seconds. The duration is 0 while it is not known. */
void wg_audio_player_seek (WgAudioPlayer *self, double position);
double wg_audio_player_get_position (WgAudioPlayer *self);
double wg_audio_player_get_duration (WgAudioPlayer *self);
/* Why it could not play, and what to install. Borrowed, or NULL. */
const char *wg_audio_player_get_problem (WgAudioPlayer *self);
