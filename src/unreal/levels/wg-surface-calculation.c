#include "unreal/levels/wg-surface-calculation.h"

#include "render/cpu/wg-cpu-stack.h"

#include <glib/gi18n.h>

#define CHANNELS(colour) WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour)

G_GNUC_PRINTF (2, 3) static void say (GStrvBuilder *lines, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_strv_builder_add (lines, text);
}

static void
list_attachment_rules (GStrvBuilder *rules,
                       const WgResolvedMaterial *resolved,
                       const WgUnrealMaterial *attachment)
{
  if (attachment == NULL)
    return;
  if (attachment->failure != NULL)
    say (rules, _ ("%s is left out. %s"), attachment->name, attachment->failure);
  if (attachment->next != NULL)
    say (rules, _ ("%s stands still: an attachment’s own AnimNext is not followed."),
         attachment->name);
  if ((attachment->flags | resolved->flags) & WG_FLAG_MASKED)
    say (rules, _ ("%s is opaque: an attachment is never masked, and also covers the holes."),
         attachment->name);
  if ((attachment->flags | resolved->flags) & WG_FLAG_NO_SMOOTH)
    say (rules, _ ("%s is smoothed: an attachment always is."), attachment->name);
  if (attachment->replaced)
    say (rules, _ ("A DDS replaces %s. Its scale is still that of %d × %d."), attachment->name,
         attachment->size[0], attachment->size[1]);
}

GStrv
wg_surface_view_list_rules (const WgSurfaceViewSettings *view)
{
  g_return_val_if_fail (view != NULL, NULL);

  g_autoptr (GStrvBuilder) rules = g_strv_builder_new ();
  WgUnrealMaterial copies[3];
  WgResolvedMaterial resolved = wg_surface_view_resolve (view, copies);
  const WgUnrealMaterial *first = view->own ?: view->fallback;

  if (resolved.detail != NULL && (resolved.flags & WG_FLAG_PORTAL))
    say (rules, _ ("No detail: this surface is a portal."));
  else if (resolved.detail != NULL && view->distance >= wg_band_limits[0])
    say (rules, _ ("No detail: it begins nearer than %g."), wg_band_limits[0]);
  if ((resolved.base->flags & WG_FLAG_PORTAL) && !(resolved.flags & WG_FLAG_PORTAL))
    say (rules,
         _ ("Not a portal: bPortal counts only on the texture that the surface itself names."));
  if (view->own == NULL)
    say (rules, _ ("The surface names no texture, so it uses the level’s default."));
  if (resolved.base->failure != NULL)
    say (rules, _ ("A placeholder stands for %s. %s"), resolved.base->name, resolved.base->failure);
  if (first->next != NULL)
    say (rules, _ ("The attachments are those of the current frame, %s."), resolved.base->name);
  if (resolved.base->replaced)
    say (rules, _ ("A DDS replaces the base. Its scale is still that of %d × %d."),
         resolved.base->size[0], resolved.base->size[1]);
  list_attachment_rules (rules, &resolved, resolved.macro);
  list_attachment_rules (rules, &resolved,
                         resolved.flags & WG_FLAG_PORTAL ? NULL : resolved.detail);
  if (resolved.flags & WG_FLAG_UNLIT)
    say (rules, _ ("No light: this surface is unlit."));
  if (resolved.flags & (WG_FLAG_INVISIBLE | WG_FLAG_BACKDROP))
    say (rules, _ ("The game does not draw this texture here: the surface is invisible, or shows "
                   "the sky."));
  if (view->face->counts->len == 0)
    say (rules, _ ("Nothing to draw: no sound polygon uses this surface."));
  if (resolved.macro == NULL && resolved.detail == NULL)
    say (rules, _ ("No macro or detail. Attach one under What If."));
  return g_strv_builder_end (rules);
}

static void
explain_coordinates (GString *text,
                     const WgSurfaceViewSettings *view,
                     const WgUnrealMaterial *material,
                     int layer,
                     const WgMapping *mapping,
                     const double origin[2],
                     const double pan[2])
{
  if (layer == STACK_LIGHT)
    g_string_append_printf (text, _ ("Lightmap of %d × %d\n"), view->face->light->width,
                            view->face->light->height);
  else
    g_string_append_printf (text, _ ("%s\n%d × %d, DrawScale %g\n"), material->name,
                            material->size[0], material->size[1], material->draw_scale);
  for (int i = 0; i < 2; i++)
    {
      g_string_append_printf (text, "%c = ", (layer == STACK_LIGHT ? "xy" : "st")[i]);
      if (layer == STACK_BASE)
        g_string_append_printf (text, "(%.2f + %.6g) / (%g × %d)", origin[i], pan[i],
                                material->draw_scale, material->size[i]);
      else if (layer == STACK_MACRO)
        g_string_append_printf (text, "(%.2f / %g + 0.5) / %d", origin[i], material->draw_scale,
                                material->size[i]);
      else if (layer == STACK_LIGHT)
        g_string_append_printf (text, "(%.2f − %.2f) / %.4g + 0.5", origin[i],
                                (0.5 - mapping->offset[i]) / mapping->scale[i],
                                1 / mapping->scale[i]);
      else
        g_string_append_printf (text, "%g × %.2f / (%g × %d)",
                                wg_band_multipliers[layer - STACK_BAND], origin[i],
                                material->draw_scale, material->size[i]);
      g_string_append_printf (text, " = %.4f\n", wg_mapping_apply (mapping, i, origin[i]));
    }
}

GStrv
wg_surface_view_explain (const WgSurfaceViewSettings *view, WgSpot spot)
{
  g_return_val_if_fail (view != NULL, NULL);

  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  WgUnrealMaterial copies[3];
  WgResolvedMaterial resolved = wg_surface_view_resolve (view, copies);
  double point[2], origin[2], pan[2];
  WgStackTrace trace = { 0 };
  WgMapping mapping;

  wg_flat_surface_locate (view->face, spot, point, origin);
  g_autoptr (WgStack) stack = wg_surface_view_stack_at (view, point);
  WgColour result = wg_cpu_stack_trace (stack, 0, 0, &trace);
  gboolean light_is_folded =
      stack->images[STACK_MACRO] == NULL && stack->images[STACK_LIGHT] != NULL;

  wg_surface_view_map (view, &resolved, STACK_BASE, &mapping, pan);
  say (lines, _ ("Point"));
  say (lines, _ ("u0 = %.2f, v0 = %.2f\nPan %.6g, %.6g, for the base only\nDepth z = %.4g"),
       origin[0], origin[1], pan[0], pan[1], view->distance);
  for (int layer = 0; layer < STACK_LAYERS; layer++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      if (stack->images[layer] == NULL ||
          !wg_surface_view_map (view, &resolved, layer, &mapping, pan))
        continue;
      explain_coordinates (text, view, &copies[MIN (layer, 2)], layer, &mapping, origin, pan);
      if (layer >= STACK_BAND)
        g_string_append_printf (text, _ ("a = 100 (%.5g / z − 1) → %d / 255\n"),
                                wg_band_limits[layer - STACK_BAND],
                                stack->params.layers[layer].strength);
      g_string_append_printf (text, _ ("Sample %u, %u, %u\n"), CHANNELS (trace.samples[layer]));
      if (layer == STACK_BASE && stack->params.masked && WG_ALPHA (trace.samples[layer]) < 128)
        g_string_append (text, _ ("Masked out\n"));
      if (layer == STACK_BASE && light_is_folded)
        g_string_append (text, _ ("Drawn in one pass with the light"));
      else
        g_string_append_printf (
            text, _ ("Frame buffer %u, %u, %u"),
            CHANNELS (trace.frames[layer == STACK_LIGHT && light_is_folded ? STACK_BASE : layer]));
      g_strv_builder_add (lines, wg_layer_get_title (layer));
      g_strv_builder_add (lines, text->str);
    }
  say (lines, _ ("Result"));
  say (lines, _ ("%u, %u, %u, from mip 0 of each layer"), CHANNELS (result));
  return g_strv_builder_end (lines);
}
