/* Writes fonts and sounds into a package under construction. Everything is borrowed, and each
 * function that adds something returns its reference. */
#pragma once

#include "sample/wg-texture-builder.h"
#include "unreal/package/wg-ue-font.h"

typedef struct
{
  WgImage *image;          /* indexed, with 0 for what is transparent */
  const WgUeGlyph *glyphs; /* by number; only their rectangles count */
  int n_glyphs;
  int glyphs_per_page;       /* each page is a copy of the image; below version 64 there is one */
  const guint16 (*remap)[2]; /* characters and their glyphs' numbers */
  int n_remapped;
} WgFontPlan;

int wg_package_builder_add_font (WgPackageBuilder *builder,
                                 const char *name,
                                 const WgFontPlan *plan);
/* `class_name` is "Sound" or "Music". From version 77, a sound has Harry Potter 2's figures. */
int wg_package_builder_add_sound (WgPackageBuilder *builder,
                                  const char *class_name,
                                  const char *path,
                                  const char *format,
                                  GBytes *data);
/* A new WAV file of 8 or 16 bits. `samples` holds `n_frames` for each channel, interleaved. */
GBytes *wg_wav_build (const gint16 *samples, int n_frames, int channels, int rate, int bits);
