#include "shell/window/wg-export-actions.h"

#include "base/wg-path.h"
#include "core/export/wg-bulk-export.h"
#include "core/export/wg-export-raw.h"
#include "core/pictures/wg-picture-views.h"
#include "shell/wg-compat.h"
#include "shell/wg-save.h"

#include <glib/gi18n.h>

/* Of every texture below a node. */
typedef struct
{
  WgNode *node;
  WgExportOptions options;
  WgBulkResult result;
} Export;

static WgSelection *
get_selection (gpointer window)
{
  return wg_workspace_get_selection (wg_window_get_workspace (window));
}

static gboolean
write_textures (gpointer subject,
                const WgSaveTarget *target,
                WgProgress *progress,
                GCancellable *cancellable,
                GError **error)
{
  Export *export = subject;

  return wg_bulk_export (export->node, target->folder, target->guard, &export->options,
                         &export->result, target->problems, progress, cancellable, error);
}

static char *
describe_textures (gpointer subject, const char *name, guint n_written)
{
  const WgBulkResult *result = &((const Export *) subject)->result;
  int written = n_written;

  if (result->damaged > 0)
    return g_strdup_printf (
        _ ("Exported to %s: %d. Left out as damaged: %d; see the list of problems."), name, written,
        result->damaged);
  if (result->computed > 0)
    return g_strdup_printf (
        ngettext ("Exported %d texture to %s. Left out because the game computes them: %d.",
                  "Exported %d textures to %s. Left out because the game computes them: %d.",
                  written),
        written, name, result->computed);
  return g_strdup_printf (
      ngettext ("Exported %d texture to %s", "Exported %d textures to %s", written), written, name);
}

static void
free_export (gpointer subject)
{
  g_autofree Export *export = subject;

  g_object_unref (export->node);
}

static void
start (WgWindow *window, const char *path, Export export)
{
  static const WgSaver saver = { write_textures, free_export, .kind = WG_SAVE_FOLDER,
                                 .describe = describe_textures };

  wg_save_start (wg_window_get_workspace (window), &saver, g_memdup2 (&export, sizeof export),
                 path);
}

/* The mip on show, masked as it is shown. NULL if there is none. */
static WgImage *
dup_image (WgWindow *window)
{
  WgPage *page = wg_window_get_page (window);
  const WgPicture *picture = wg_selection_get_picture (get_selection (window));
  const WgViewSettings *settings = wg_workspace_get_settings (wg_window_get_workspace (window));

  if (WG_PAGE_GET_CLASS (page)->dup_image != NULL)
    return WG_PAGE_GET_CLASS (page)->dup_image (page);
  if (picture == NULL || picture->texture->n_mips == 0)
    return NULL;
  return wg_texture_apply_mask (picture->texture,
                                picture->mips[wg_picture_views_get_mip (picture, settings)],
                                settings->mask);
}

/* Failing that, the view as it is drawn: a level or a tile map has no picture of its own. */
static WgImage *
dup_any_image (WgWindow *window)
{
  WgViewport *viewport = wg_page_get_viewport (wg_window_get_page (window));

  return dup_image (window) ?: viewport != NULL ? wg_viewport_dup_image (viewport) : NULL;
}

static gboolean
has_textures (WgWindow *window)
{
  WgSelection *selection = get_selection (window);

  return wg_node_has_flag (wg_selection_get_node (selection), WG_NODE_FOLDER) ||
         wg_selection_get_textures (selection)->len > 0;
}

static gboolean
write_bytes (gpointer bytes,
             const WgSaveTarget *target,
             WgProgress *progress,
             GCancellable *cancellable,
             GError **error)
{
  return wg_export_raw (bytes, target->path, cancellable, error);
}

static void
free_bytes (gpointer bytes)
{
  wg_source_unref (((WgLocation *) bytes)->source);
  g_free (bytes);
}

static void
save_bytes (WgWindow *window, const char *path, const WgLocation *bytes)
{
  static const WgSaver saver = { write_bytes, free_bytes };

  if (bytes->source == NULL)
    return;
  wg_source_ref (bytes->source);
  wg_save_start (wg_window_get_workspace (window), &saver, g_memdup2 (bytes, sizeof *bytes), path);
}

static gboolean
export_from_page (WgWindow *window, const char *path)
{
  WgPage *page = wg_window_get_page (window);

  return WG_PAGE_GET_CLASS (page)->export != NULL && WG_PAGE_GET_CLASS (page)->export(page, path);
}

static void
export_selection_to (gpointer window, const char *path)
{
  WgImage *image = dup_image (window);

  if (image != NULL)
    wg_save_image (wg_window_get_workspace (window), image, path);
  else if (has_textures (window))
    start (window, path,
           (Export){
               .node = g_object_ref (wg_selection_get_node (get_selection (window))),
               .options = {
                   .flat = wg_workspace_is_on (wg_window_get_workspace (window), "export-flat"),
                   .bleed = wg_workspace_is_on (wg_window_get_workspace (window), "export-bleed"),
                   .packaged = TRUE } });
  else
    save_bytes (window, path, &wg_selection_get_inspection (get_selection (window))->bytes);
}

static void
save_bytes_to (gpointer window, const char *path)
{
  const WgLocation *selected = &wg_selection_get_place (get_selection (window))->bytes;

  save_bytes (window, path,
              selected->size > 0 ? selected
                                 : &wg_selection_get_inspection (get_selection (window))->bytes);
}

static void
choose_file (WgWindow *window, const char *title, const char *extension, WgChosenFunc chosen)
{
  WgNode *node = wg_selection_get_node (get_selection (window));
  g_autofree char *stem = wg_node_has_flag (node, WG_NODE_FILE)
                              ? wg_path_dup_stem (wg_node_get_info (node)->name)
                              : g_strdup (wg_node_get_info (node)->name);
  g_autofree char *safe = wg_path_escape_name (stem), *name = g_strconcat (safe, extension, NULL);

  wg_compat_choose (GTK_WIDGET (window), WG_CHOOSE_SAVE, title, name, chosen);
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (export_from_page (window, NULL))
    return;

  g_autoptr (WgImage) image = dup_image (window);
  if (image != NULL)
    choose_file (window, _ ("Export Picture"), ".png", export_selection_to);
  else if (has_textures (window))
    wg_compat_choose (window, WG_CHOOSE_FOLDER, _ ("Export All Textures Into"), NULL,
                      export_selection_to);
  else if (wg_selection_get_inspection (get_selection (window))->bytes.source != NULL)
    choose_file (window, _ ("Save Bytes"), ".bin", export_selection_to);
  else
    wg_workspace_say (wg_window_get_workspace (window), "%s",
                      _ ("There is nothing here to export."));
}

static void
export_picture_to (gpointer window, const char *path)
{
  WgImage *image = dup_any_image (window);

  if (image != NULL)
    wg_save_image (wg_window_get_workspace (window), image, path);
  else
    wg_workspace_say (wg_window_get_workspace (window), "%s",
                      _ ("There is nothing here to export."));
}

static void
on_export_picture (GSimpleAction *action, GVariant *path, gpointer window)
{
  if (path != NULL)
    export_picture_to (window, g_variant_get_string (path, NULL));
  else
    choose_file (window, _ ("Export Picture"), ".png", export_picture_to);
}

static void
on_export_to (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *path = g_variant_get_string (parameter, NULL);

  if (!export_from_page (window, path))
    export_selection_to (window, path);
}

static void
on_save_bytes (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  choose_file (window, _ ("Save Bytes"), ".bin", save_bytes_to);
}

static void
on_save_bytes_to (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  save_bytes_to (window, g_variant_get_string (parameter, NULL));
}

static void
on_copy_picture (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (WgImage) image = dup_any_image (window);
  g_autoptr (WgImage) rgba = image != NULL ? wg_image_to_rgba (image) : NULL;
  g_autoptr (GdkTexture) texture = rgba != NULL ? wg_viewport_make_texture (rgba) : NULL;

  if (texture != NULL)
    gdk_clipboard_set_texture (gtk_widget_get_clipboard (window), texture);
  wg_workspace_say (wg_window_get_workspace (window), "%s",
                    texture != NULL ? _ ("Picture copied")
                                    : _ ("There is no picture here to copy."));
}

void
wg_export_actions_add (WgWindow *window)
{
  static const GActionEntry actions[] = {
    { "export", on_export },
    { "export-flat", NULL, NULL, "false" },
    { "export-bleed", NULL, NULL, "false" },
    { "export-to", on_export_to, "s" },
    { "export-picture", on_export_picture },
    { "export-picture-to", on_export_picture, "s" },
    { "save-bytes", on_save_bytes },
    { "save-bytes-to", on_save_bytes_to, "s" },
    { "copy-picture", on_copy_picture },
  };

  wg_workspace_add_document_actions (wg_window_get_workspace (window), actions,
                                     G_N_ELEMENTS (actions), window);
}
