/* What sounds and music register: the export of the file that they store, alone and in bulk, and
 * their part of `show`. All are static. */
#pragma once

#include "core/export/wg-exporter.h"

/* There is an exporter for each extension, so that no file gets a name that lies about it. */
extern const WgExporter wg_wav_exporter, wg_mp2_exporter, wg_mp3_exporter, wg_ogg_exporter,
    wg_it_exporter, wg_s3m_exporter, wg_xm_exporter, wg_dat_exporter;
#define WG_SOUND_EXPORTERS                                                                         \
  &wg_wav_exporter, &wg_mp2_exporter, &wg_mp3_exporter, &wg_ogg_exporter, &wg_it_exporter,         \
      &wg_s3m_exporter, &wg_xm_exporter, &wg_dat_exporter

extern const WgBulkKind wg_sounds_kind, wg_music_kind;

/* It adds nothing for a node without audio. */
void wg_sound_report (const WgRequest *request, JsonBuilder *report);
