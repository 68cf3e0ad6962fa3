/* The pictures of a level's materials: arrays of RGBA images, each half the last, as a world's
 * passes take them. A chain owns its images, and every argument is borrowed. */
#pragma once

#include "image/wg-texture.h"

GPtrArray *wg_mip_chain_new (void);

/* Returns the longest side at which the chains of `textures` fit in the memory that one level may
 * take. Any of them may be NULL. If that makes them smaller, it warns about the file at `path`. */
int wg_mip_chain_choose_side (WgTexture *const *textures,
                              guint count,
                              const char *path,
                              WgProblems *warnings);
/* Appends the mips that `texture` stores, from the first within `side` on, with its mask or alpha
 * applied. With `only_first` it appends that one alone. */
gboolean wg_mip_chain_add_stored (GPtrArray *chain,
                                  const WgTexture *texture,
                                  int side,
                                  gboolean only_first,
                                  WgProblems *warnings,
                                  GError **error);
/* Halves the last image again and again, down to one texel. */
void wg_mip_chain_complete (GPtrArray *chain);
