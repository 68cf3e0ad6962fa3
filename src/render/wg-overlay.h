/* What is drawn over a world to point things out: markers, lines and tinted faces. Markers and
 * lines keep their size on screen. All of it stays on the GPU while the camera moves, and is hidden
 * by whatever is in front of it.
 *
 * An overlay is reference-counted. Its maker fills it in, and once it is shared it never changes.
 */
#pragma once

#include "model/wg-model.h"
#include "render/wg-projection.h"

/* Markers and lines are brought nearer by this fraction of their distance, so that the floor that
 * one stands on does not swallow it. */
#define WG_OVERLAY_LIFT 0.02F

/* A run of triangles in a colour that lets them show through. */
typedef struct
{
  const WgPart *part; /* the overlay's own copy */
  guint first;
  guint count;
  WgColour colour;
} WgTint;

typedef struct
{
  int id;
  WgVector position;
} WgOverlayMarker;

typedef struct
{
  /* A vertex of its mesh has the far end of its line as its normal. Its uv moves it on screen, by
   * so many pixels along that line and across it. */
  WgPart strokes;
  GArray *tints;          /* WgTint */
  GArray *markers;        /* WgOverlayMarker */
  WgBox bounds;           /* of its markers and tints */
  gboolean shows_through; /* what is hidden is drawn too, but faintly */
  gboolean is_on_top;     /* nothing hides it */
  gboolean only_outlines; /* its tints are not drawn */

  /*< private >*/
  GPtrArray *parts;
} WgOverlay;

/* Returns whether to take a face. */
typedef gboolean (*WgFaceFilter) (int face, gconstpointer data);

WgOverlay *wg_overlay_new_empty (gboolean shows_through);
WgOverlay *wg_overlay_ref (WgOverlay *overlay);
void wg_overlay_unref (WgOverlay *overlay);

/* Sizes are in logical pixels. `id` is what the picker gives back for the marker. */
void wg_overlay_add_marker (WgOverlay *overlay, int id, WgVector at, WgColour colour, float radius);
void wg_overlay_add_line (
    WgOverlay *overlay, WgVector from, WgVector to, WgColour colour, float width);
/* The same, with an arrowhead half way. */
void wg_overlay_add_arrow (
    WgOverlay *overlay, WgVector from, WgVector to, WgColour colour, float width);
/* Tints triangles of `part`, even if they are invisible. It takes a reference on the mesh. */
void wg_overlay_add_tint (
    WgOverlay *overlay, const WgPart *part, guint first, guint count, WgColour colour);
/* Tints the faces of `model` that `filter` takes. */
void wg_overlay_add_faces (WgOverlay *overlay,
                           const WgModel *model,
                           WgFaceFilter filter,
                           gconstpointer data,
                           WgColour colour);
/* Draws the edges of all that is tinted so far, unless they are too many to tell apart. */
void wg_overlay_outline_tints (WgOverlay *overlay, float width);

/* Returns the marker that is nearest to a pixel, within `reach` pixels and not hidden by `model`.
 * It is borrowed, and may be NULL. */
const WgOverlayMarker *wg_overlay_pick (const WgOverlay *overlay,
                                        const WgModel *model,
                                        const WgProjection *projection,
                                        int x,
                                        int y,
                                        int reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgOverlay, wg_overlay_unref)
