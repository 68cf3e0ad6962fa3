/* The audio capability, which a Sound or a Music gives, and its facts. */
#pragma once

#include "core/wg-inspection.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/sounds/wg-audio.h"

/* It does nothing for other objects. The audio has its peaks only if the inspection has fields. */
void wg_sound_inspect (const WgUeObject *object, WgInspection *inspection);
/* A borrowed sentence on why there is nothing to play, or NULL if there is. */
const char *wg_audio_explain_silence (const WgAudio *audio);

WG_DEFINE_CAPABILITY (WgAudio, audio, wg_audio_free)
