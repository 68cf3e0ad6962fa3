#include "sim/wg-sim-frame.h"

#include "sim/wg-drops.h"
#include "sim/wg-spark-types.h"
#include "sim/wg-water.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

static const struct
{
  const char *name;
  const char *title;
} stage_infos[WG_N_STAGES] = {
  [WG_STAGE_RESULT] = { "result", N_ ("Result") },
  [WG_STAGE_PLANE_A] = { "plane-a", N_ ("Plane A") },
  [WG_STAGE_PLANE_B] = { "plane-b", N_ ("Plane B") },
  [WG_STAGE_DISPLACEMENT] = { "displacement", N_ ("Displacement") },
  [WG_STAGE_LIGHT_INDEX] = { "light-index", N_ ("Light Index") },
  [WG_STAGE_SPARKS] = { "sparks", N_ ("Before the Filter") },
  [WG_STAGE_GLASS] = { "glass", N_ ("Glass") },
  [WG_STAGE_SOURCE] = { "source", N_ ("Source") },
  [WG_STAGE_CHANGE] = { "change", N_ ("Change") },
};

const char *
wg_stage_get_name (WgStage stage)
{
  return stage_infos[stage].name;
}

const char *
wg_stage_get_title (WgStage stage)
{
  return _ (stage_infos[stage].title);
}

gboolean
wg_stage_is_plane (WgStage stage)
{
  return stage == WG_STAGE_PLANE_A || stage == WG_STAGE_PLANE_B;
}

static gboolean
has_planes (const WgSim *sim)
{
  return wg_sim_kind_is_water (sim->kind) && wg_sim_judge_size (sim) == WG_SIZE_FINE;
}

int
wg_stage_read_cell (WgStage stage, const WgSim *sim, int x, int y)
{
  const guint8 *bytes = sim->pixels;
  int width = sim->width, height = sim->height;

  if (wg_stage_is_plane (stage) && has_planes (sim))
    {
      WgPlane plane = wg_plane (sim->field, width, height, stage == WG_STAGE_PLANE_B);

      return x >= 0 && x < plane.width && y >= 0 && y < plane.height ? wg_plane_at (&plane, x, y)
                                                                     : 0;
    }
  if (sim->kind == WG_SIM_ANIMATION)
    {
      const WgImage *picture =
          g_array_index (sim->spec->film, WgFilmFrame, sim->film_index).picture;

      bytes = picture->indices;
      width = picture->width;
      height = picture->height;
    }
  return bytes != NULL && x >= 0 && x < width && y >= 0 && y < height ? bytes[y * width + x] : 0;
}

static void
add_stage_if (WgSimFrame *frame, gboolean applies, WgStage stage)
{
  if (applies)
    frame->stages[frame->n_stages++] = stage;
}

WgSimFrame *
wg_sim_frame_new (const WgSimState *state, const WgSimTrace *trace)
{
  g_return_val_if_fail (state != NULL, NULL);

  WgSimFrame *frame = g_atomic_rc_box_new0 (WgSimFrame);

  frame->state = wg_sim_state_copy (state);
  frame->step = state->step;
  frame->trace.texture = trace->texture;
  frame->trace.previous = trace->previous != NULL ? wg_image_ref (trace->previous) : NULL;
  frame->trace.midway = trace->midway != NULL ? wg_sim_copy (trace->midway) : NULL;

  const WgSim *sim = frame->sim = frame->state->textures[trace->texture];
  if (has_planes (sim) && trace->midway != NULL)
    frame->advanced = sim->parity & 1 ? WG_STAGE_PLANE_B : WG_STAGE_PLANE_A;
  add_stage_if (frame, has_planes (sim), WG_STAGE_PLANE_A);
  add_stage_if (frame, has_planes (sim), WG_STAGE_PLANE_B);
  add_stage_if (frame, has_planes (sim),
                sim->kind == WG_SIM_WET ? WG_STAGE_DISPLACEMENT : WG_STAGE_LIGHT_INDEX);
  add_stage_if (frame, sim->kind == WG_SIM_FIRE, WG_STAGE_SPARKS);
  add_stage_if (frame, sim->reads[WG_SIM_GLASS] != NULL, WG_STAGE_GLASS);
  add_stage_if (frame, sim->reads[WG_SIM_SOURCE] != NULL, WG_STAGE_SOURCE);
  add_stage_if (frame, TRUE, WG_STAGE_RESULT);
  add_stage_if (frame, TRUE, WG_STAGE_CHANGE);
  return frame;
}

WgSimFrame *
wg_sim_frame_ref (WgSimFrame *frame)
{
  g_return_val_if_fail (frame != NULL, NULL);

  return g_atomic_rc_box_acquire (frame);
}

static void
frame_clear (gpointer data)
{
  WgSimFrame *frame = data;

  wg_sim_state_free (frame->state);
  wg_sim_trace_clear (&frame->trace);
  for (int stage = 0; stage < WG_N_STAGES; stage++)
    for (int relief = 0; relief < 2; relief++)
      g_clear_pointer (&frame->images[stage][relief], wg_image_unref);
}

void
wg_sim_frame_unref (WgSimFrame *frame)
{
  g_return_if_fail (frame != NULL);

  g_atomic_rc_box_release_full (frame, frame_clear);
}

gboolean
wg_sim_frame_has_stage (const WgSimFrame *frame, WgStage stage)
{
  g_return_val_if_fail (frame != NULL, FALSE);

  for (guint i = 0; i < frame->n_stages; i++)
    if (frame->stages[i] == stage)
      return TRUE;
  return FALSE;
}

/* The texture as its latest step saw it: later edits have not touched that one. */
static const WgSim *
get_stepped (const WgSimFrame *frame)
{
  return frame->trace.midway ?: frame->sim;
}

static int
get_table_index (const WgSimFrame *frame, int x, int y)
{
  return wg_water_get_table_index (get_stepped (frame), frame->sim->parity & 1, x, y);
}

static int
get_displacement (const WgSimFrame *frame, int x, int y)
{
  return wg_sim_get_table_entry (get_stepped (frame), get_table_index (frame, x, y));
}

static int
get_change (const WgSimFrame *frame, const WgImage *now, int x, int y)
{
  const WgImage *before = frame->trace.previous;
  int greatest = 0;

  if (before == NULL)
    return 0;
  if (frame->sim->kind != WG_SIM_ANIMATION)
    return now->indices[y * now->width + x] - before->indices[y * now->width + x];

  /* Each frame of an animation has its own palette, and may have its own size. */
  WgColour new = wg_image_get_colour (now, x, y);
  WgColour old = wg_image_get_colour (before, x * before->width / now->width,
                                      y * before->height / now->height);
  for (int shift = 0; shift < 32; shift += 8)
    greatest = MAX (greatest, abs ((int) (new >> shift & 255) - (int) (old >> shift & 255)));
  return greatest;
}

/* For signed bytes: dark at zero, orange above and blue below, with small values made visible. */
static WgImage *
new_signed_image (int width, int height)
{
  WgImage *image = wg_image_new_indexed (width, height, NULL);

  for (int value = -128; value < 128; value++)
    {
      double size = MIN (sqrt (abs (value) / 48.0), 1);
      int strong = 20 + 235 * size, middle = 20 + 150 * size, weak = 20 + 50 * size;

      image->palette[value & 255] =
          value < 0 ? WG_RGB (weak, middle, strong) : WG_RGB (strong, middle, weak);
    }
  return image;
}

static WgImage *
make_plane (const WgSim *sim, WgStage stage, gboolean relief)
{
  WgPlane plane = wg_plane (sim->field, sim->width, sim->height, stage == WG_STAGE_PLANE_B);
  WgImage *image = wg_image_new_indexed (plane.width, plane.height, NULL);

  if (relief)
    wg_sim_fill_water_palette (image->palette);
  for (int y = 0; y < plane.height; y++)
    for (int x = 0; x < plane.width; x++)
      {
        int value = wg_plane_at (&plane, x, y);

        if (relief)
          {
            /* Lit from the upper left, and eased so that neither faint nor steep waves are lost. */
            int rise = wg_plane_at (&plane, x + 1, y) - wg_plane_at (&plane, x - 1, y) +
                       wg_plane_at (&plane, x, y + 1) - wg_plane_at (&plane, x, y - 1);

            value = 128 + 127 * rise / (abs (rise) + 32);
          }
        image->indices[y * plane.width + x] = value;
      }
  return image;
}

static WgImage *
make_slopes (const WgSimFrame *frame, WgStage stage)
{
  int width = frame->sim->width, height = frame->sim->height;
  gboolean is_light = stage == WG_STAGE_LIGHT_INDEX;
  WgImage *image = new_signed_image (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      image->indices[y * width + x] =
          is_light ? (get_table_index (frame, x, y) - 512) / 4 : get_displacement (frame, x, y);
  return image;
}

static WgImage *
make_change (WgSimFrame *frame)
{
  const WgImage *now = wg_sim_frame_get_image (frame, WG_STAGE_RESULT, FALSE);
  WgImage *image = new_signed_image (now->width, now->height);

  for (int y = 0; y < now->height; y++)
    for (int x = 0; x < now->width; x++)
      {
        int change = get_change (frame, now, x, y);

        image->indices[y * now->width + x] = CLAMP (change, -128, 127);
      }
  return image;
}

static WgImage *
make_result (const WgSimFrame *frame)
{
  WgImage *image = wg_sim_dup_picture (frame->sim);

  /* If the source has just been changed, the indices are still the old one's. */
  if (frame->trace.midway != NULL && frame->sim->kind != WG_SIM_ICE)
    memcpy (image->palette, wg_sim_get_palette (frame->trace.midway),
            WG_PALETTE_SIZE * sizeof (WgColour));
  return image;
}

static WgImage *
make_image (WgSimFrame *frame, WgStage stage, gboolean relief)
{
  switch (stage)
    {
    case WG_STAGE_PLANE_A:
    case WG_STAGE_PLANE_B:
      return make_plane (frame->sim, stage, relief);
    case WG_STAGE_DISPLACEMENT:
    case WG_STAGE_LIGHT_INDEX:
      return make_slopes (frame, stage);
    case WG_STAGE_SPARKS:
      return wg_sim_dup_picture (get_stepped (frame));
    case WG_STAGE_GLASS:
      return wg_image_ref (frame->sim->reads[WG_SIM_GLASS]);
    case WG_STAGE_SOURCE:
      return wg_image_ref (frame->sim->reads[WG_SIM_SOURCE]);
    case WG_STAGE_CHANGE:
      return make_change (frame);
    default:
      return make_result (frame);
    }
}

WgImage *
wg_sim_frame_get_image (WgSimFrame *frame, WgStage stage, gboolean relief)
{
  if (!wg_sim_frame_has_stage (frame, stage))
    return NULL;

  WgImage **image = &frame->images[stage][relief && wg_stage_is_plane (stage)];
  if (g_once_init_enter (image))
    g_once_init_leave (image, make_image (frame, stage, relief));
  return *image;
}

int
wg_sim_frame_get_value (WgSimFrame *frame, WgStage stage, int x, int y)
{
  const WgImage *image = wg_sim_frame_get_image (frame, stage, FALSE);

  g_return_val_if_fail (image != NULL && x >= 0 && x < image->width && y >= 0 && y < image->height,
                        0);

  if (stage == WG_STAGE_DISPLACEMENT)
    return get_displacement (frame, x, y);
  if (stage == WG_STAGE_LIGHT_INDEX)
    return get_table_index (frame, x, y);
  if (stage == WG_STAGE_CHANGE)
    return get_change (frame, wg_sim_frame_get_image (frame, WG_STAGE_RESULT, FALSE), x, y);
  return image->indices != NULL ? image->indices[y * image->width + x] : 0;
}

gboolean
wg_sim_frame_get_render_table (const WgSimFrame *frame, int values[WG_RENDER_TABLE_SIZE])
{
  g_return_val_if_fail (frame != NULL, FALSE);

  const WgSim *sim = frame->sim;

  for (int i = 0; i < WG_RENDER_TABLE_SIZE; i++)
    values[i] = wg_sim_get_table_entry (sim, i);
  return sim->kind != WG_SIM_ICE && sim->kind != WG_SIM_ANIMATION;
}

GArray *
wg_sim_frame_list_slots (const WgSimFrame *frame)
{
  g_return_val_if_fail (frame != NULL, NULL);

  const WgSim *sim = frame->sim;
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (WgSlotRow), sim->n_live);
  gboolean is_fire = sim->kind == WG_SIM_FIRE;

  for (int i = 0; i < sim->n_live; i++)
    {
      const WgSlot *slot = &sim->slots[i];
      WgSlotRow row = {
        .id = WG_TAG_ID (sim->tags[i]),
        .type_name =
            is_fire ? wg_spark_type_get_name (slot->type) : wg_drop_type_get_name (slot->type),
        .slot = *slot,
        .x = is_fire ? slot->x : 2 * slot->x,
        .y = is_fire ? slot->y : 2 * slot->y,
        .off = (sim->tags[i] & WG_TAG_OFF) != 0,
        .stored_index = WG_SIM_NONE,
      };

      if (row.id > 0 && row.id <= sim->spec->locations->len)
        {
          row.stored_index = row.id - 1;
          row.location = g_array_index (sim->spec->locations, WgLocation, row.stored_index);
        }
      g_array_append_val (rows, row);
    }
  return rows;
}

GArray *
wg_sim_frame_list_properties (const WgSimFrame *frame)
{
  g_return_val_if_fail (frame != NULL, NULL);

  const WgSim *sim = frame->sim;
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (WgPropertyRow));

  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    {
      const WgSimPropertyInfo *info = wg_sim_property_get_info (i);

      if (wg_sim_property_applies (i, sim->kind) &&
          (info->use == WG_SIM_USE_EDITABLE || info->use == WG_SIM_USE_BRUSH))
        {
          WgPropertyRow row = { i, info, sim->properties[i], sim->spec->properties[i] };

          g_array_append_val (rows, row);
        }
    }
  return rows;
}

GPtrArray *
wg_sim_frame_list_notes (const WgSimFrame *frame)
{
  g_return_val_if_fail (frame != NULL, NULL);

  return wg_sim_state_list_notes (frame->state, frame->trace.texture);
}
