#include "shell/window/wg-export-actions.h"

#include "base/wg-path.h"
#include "core/export/wg-bulk-kinds.h"
#include "core/export/wg-common-exporters.h"
#include "core/export/wg-export-raw.h"
#include "core/export/wg-exporting.h"
#include "core/pictures/wg-picture-views.h"
#include "core/wg-registry.h"
#include "shell/pages/wg-page.h"
#include "shell/wg-compat.h"
#include "shell/wg-save.h"

#include <glib/gi18n.h>

static WgSelection *
get_selection (gpointer window)
{
  return wg_workspace_get_selection (wg_workspace_find (window));
}

static GPtrArray *
get_marked (gpointer window)
{
  return wg_selection_get_marked (get_selection (window));
}

/* The picture that a page has in place of the node's, such as a step of water. May be NULL. */
static WgImage *
dup_page_image (GtkWidget *window)
{
  WgPage *page = wg_page_find_current (window);

  return WG_PAGE_GET_CLASS (page)->dup_image != NULL ? WG_PAGE_GET_CLASS (page)->dup_image (page)
                                                     : NULL;
}

/* Failing that, the mip on show; and failing that, the view as it is drawn, since a level or a tile
 * map has no picture of its own. */
static WgImage *
dup_any_image (GtkWidget *window)
{
  WgViewport *viewport = wg_page_get_viewport (wg_page_find_current (window));
  const WgPicture *picture = wg_selection_get_picture (get_selection (window));
  const WgViewSettings *settings = wg_workspace_get_settings (wg_workspace_find (window));

  if (WG_PAGE_GET_CLASS (wg_page_find_current (window))->dup_image == NULL && picture != NULL &&
      picture->texture->n_mips > 0)
    return wg_texture_apply_mask (picture->texture,
                                  picture->mips[wg_picture_views_get_mip (picture, settings)],
                                  settings->mask);
  return dup_page_image (window) ?: viewport != NULL ? wg_viewport_dup_image (viewport) : NULL;
}

/* One picture is exported as it is shown. Many are exported as the packages have them. */
static GVariantDict *
collect_options (GtkWidget *window)
{
  WgWorkspace *workspace = wg_workspace_find (window);
  const WgViewSettings *settings = wg_workspace_get_settings (workspace);
  const WgPicture *picture =
      get_marked (window) == NULL ? wg_selection_get_picture (get_selection (window)) : NULL;
  WgPage *page = wg_page_find_current (window);
  GVariantDict *options = g_variant_dict_new (NULL);

  g_variant_dict_insert (options, "flat", "b", wg_workspace_is_on (workspace, "export-flat"));
  g_variant_dict_insert (options, "bleed", "b", wg_workspace_is_on (workspace, "export-bleed"));
  g_variant_dict_insert (options, "packaged", "b", picture == NULL);
  if (picture != NULL && picture->texture->n_mips > 0)
    {
      g_variant_dict_insert (options, "mip", "i", wg_picture_views_get_mip (picture, settings));
      g_variant_dict_insert (options, "mask", "s", settings->mask ? "on" : "off");
    }
  if (WG_PAGE_GET_CLASS (page)->add_export_options != NULL)
    WG_PAGE_GET_CLASS (page)->add_export_options (page, options);
  return options;
}

static GPtrArray *
list_exporters_of_marked (const GPtrArray *marked)
{
  GPtrArray *exporters = g_ptr_array_new ();
  gboolean are_entries = TRUE;

  for (guint i = 0; i < marked->len; i++)
    are_entries &= wg_node_has_flag (marked->pdata[i], WG_NODE_IN_ARCHIVE);
  g_ptr_array_add (exporters, (gpointer) &wg_png_folder_exporter);
  g_ptr_array_add (exporters, (gpointer) &wg_rgba_folder_exporter);
  g_ptr_array_add (exporters, (gpointer) &wg_indices_folder_exporter);
  for (const WgExporter *const *exporter = wg_registry_get_exporters (); *exporter != NULL;
       exporter++)
    if ((*exporter)->extracts && are_entries)
      g_ptr_array_add (exporters, (gpointer) *exporter);
  return exporters;
}

static GPtrArray *
list_exporters (GtkWidget *window)
{
  if (get_marked (window) != NULL)
    return list_exporters_of_marked (get_marked (window));

  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);
  return wg_exporting_list (&(WgRequest){ wg_selection_get_node (get_selection (window)),
                                          wg_selection_get_inspection (get_selection (window)),
                                          options });
}

/* The one called `name`, or for NULL the best that has something to write. May be NULL. */
static const WgExporter *
find_exporter (GtkWidget *window, const char *name)
{
  WgSelection *selection = get_selection (window);
  g_autoptr (GPtrArray) exporters = list_exporters (window);
  gboolean has_textures = get_marked (window) != NULL ||
                          wg_node_has_flag (wg_selection_get_node (selection), WG_NODE_FOLDER) ||
                          wg_selection_get_textures (selection)->len > 0;

  for (guint i = 0; i < exporters->len; i++)
    {
      const WgExporter *exporter = exporters->pdata[i];
      gboolean is_empty =
          (exporter->rank == WG_RANK_GALLERY && !has_textures) ||
          (exporter->rank == WG_RANK_PICTURE && wg_selection_get_picture (selection) == NULL);

      if (name != NULL ? g_str_equal (exporter->name, name) : !is_empty)
        return exporter;
    }
  return NULL;
}

static void
say_nothing_to_export (GtkWidget *window)
{
  wg_workspace_say (wg_workspace_find (window), "%s", _ ("There is nothing here to export."));
}

static void
save (GtkWidget *window, const WgExporter *exporter, GVariantDict *options, const char *path)
{
  if (get_marked (window) != NULL && exporter != NULL && exporter->output == WG_WRITES_FOLDER)
    wg_save_marked (wg_workspace_find (window), exporter, options, path);
  else
    wg_save_node (wg_workspace_find (window), exporter, options, path);
}

static void
export_with (GtkWidget *window, const WgExporter *exporter, const char *path)
{
  g_autoptr (GVariantDict) options = collect_options (window);

  save (window, exporter, options, path);
}

static void
export_picture_to (gpointer window, const char *path)
{
  const WgPicture *picture = wg_selection_get_picture (get_selection (window));
  gboolean is_own = WG_PAGE_GET_CLASS (wg_page_find_current (window))->dup_image == NULL &&
                    picture != NULL && picture->texture->n_mips > 0;
  WgImage *image = is_own ? NULL : dup_any_image (window);

  if (is_own)
    export_with (window, find_exporter (window, "png"), path);
  else if (image != NULL)
    wg_save_image (wg_workspace_find (window), image, path);
  else
    say_nothing_to_export (window);
}

static void
export_selection_to (gpointer window, const char *path)
{
  const char *format = wg_exporting_find_format (path);
  const WgExporter *exporter = find_exporter (window, format);
  g_autoptr (WgImage) image = dup_page_image (window);

  if (image != NULL && (format == NULL || g_str_equal (format, "png")))
    wg_save_image (wg_workspace_find (window), g_steal_pointer (&image), path);
  else if (exporter != NULL || format != NULL)
    export_with (window, exporter, path);
  else
    say_nothing_to_export (window);
}

static void
choose_file (GtkWidget *window,
             WgChooseKind kind,
             const char *title,
             const char *extensions,
             WgChosenFunc chosen)
{
  WgNode *node = wg_selection_get_node (get_selection (window));
  g_autofree char *stem = wg_node_has_flag (node, WG_NODE_FILE)
                              ? wg_path_dup_stem (wg_node_get_info (node)->name)
                              : g_strdup (wg_node_get_info (node)->name);
  g_autofree char *safe = wg_path_escape_name (stem);
  g_autofree char *name =
      g_strdup_printf ("%s.%.*s", safe, (int) strcspn (extensions, "|"), extensions);

  wg_compat_choose (window, kind, title, name, chosen);
}

static void
on_place_chosen (gpointer window, const char *path)
{
  const WgExporter *exporter = g_object_get_data (window, "exporter");
  g_autoptr (GPtrArray) exporters = list_exporters (window);

  /* A script may have moved the selection while the dialog was open. */
  if (g_ptr_array_find (exporters, exporter, NULL))
    export_with (window, exporter, path);
}

static void
ask_for_place (GtkWidget *window, const WgExporter *exporter)
{
  g_object_set_data (G_OBJECT (window), "exporter", (gpointer) exporter);
  if (exporter == NULL)
    say_nothing_to_export (window);
  else if (exporter->output == WG_WRITES_FOLDER)
    wg_compat_choose (window, WG_CHOOSE_FOLDER, _ ("Export Into"), NULL, on_place_chosen);
  else
    choose_file (window,
                 exporter->output == WG_WRITES_FILE ? WG_CHOOSE_SAVE : WG_CHOOSE_SAVE_SEVERAL,
                 _ ("Export"), exporter->extensions, on_place_chosen);
}

static void
export_kinds_to (gpointer window, const char *path)
{
  g_autoptr (GVariantDict) options = collect_options (window);

  g_variant_dict_insert (options, "kinds", "s", g_object_get_data (window, "kinds"));
  save (window, &wg_png_folder_exporter, options, path);
}

/* Without a path, it asks for one. */
static void
export_kinds (GtkWidget *window, const char *kinds, const char *path)
{
  g_object_set_data_full (G_OBJECT (window), "kinds", g_strdup (kinds), g_free);
  if (path != NULL)
    export_kinds_to (window, path);
  else
    wg_compat_choose (window, WG_CHOOSE_FOLDER, _ ("Export Into"), NULL, export_kinds_to);
}

static void
on_export_kinds (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *kinds, *path = NULL;

  if (wg_action_is_named (action, "export-kinds"))
    kinds = g_variant_get_string (parameter, NULL);
  else
    g_variant_get (parameter, "(&s&s)", &kinds, &path);
  export_kinds (window, kinds, path);
}

/* A marked mesh or sound is wanted whatever it is. Of a marked package, it is the textures. */
static void
export_marked (GtkWidget *window, const char *path)
{
  gboolean has_others = FALSE;

  for (guint i = 0; i < get_marked (window)->len; i++)
    has_others |= !wg_node_has_flag (get_marked (window)->pdata[i],
                                     WG_NODE_TEXTURE | WG_NODE_FILE | WG_NODE_FOLDER);
  if (has_others)
    export_kinds (window, WG_BULK_ALL, path);
  else if (path != NULL)
    export_with (window, &wg_png_folder_exporter, path);
  else
    ask_for_place (window, &wg_png_folder_exporter);
}

/* Returns whether there was something to export in place of the selected node. */
static gboolean
export_other (GtkWidget *window, const char *path)
{
  WgPage *page = wg_page_find_current (window);

  if (get_marked (window) != NULL)
    {
      export_marked (window, path);
      return TRUE;
    }
  return WG_PAGE_GET_CLASS (page)->export != NULL && WG_PAGE_GET_CLASS (page)->export(page, path);
}

static gboolean
is_model (gconstpointer node, gconstpointer unused)
{
  return wg_node_has_flag ((WgNode *) node, WG_NODE_MODEL);
}

/* What a gallery shows is what is exported. */
static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (export_other (window, NULL))
    return;

  g_autoptr (WgImage) image = dup_page_image (window);
  WgBulkKinds below = wg_bulk_kinds_find_below (wg_selection_get_node (get_selection (window)));
  if (image != NULL)
    choose_file (window, WG_CHOOSE_SAVE, _ ("Export Picture"), "png", export_picture_to);
  else if (below.others != 0 && !below.textures)
    export_kinds (window, WG_BULK_ALL, NULL);
  else if (g_ptr_array_find_with_equal_func (wg_selection_get_textures (get_selection (window)),
                                             NULL, is_model, NULL))
    export_kinds (window, WG_BULK_TEXTURES "," WG_BULK_MESHES, NULL);
  else
    ask_for_place (window, find_exporter (window, NULL));
}

static void
on_export_as (GSimpleAction *action, GVariant *name, gpointer window)
{
  ask_for_place (window, find_exporter (window, g_variant_get_string (name, NULL)));
}

static void
on_export_picture (GSimpleAction *action, GVariant *path, gpointer window)
{
  if (path != NULL)
    export_picture_to (window, g_variant_get_string (path, NULL));
  else
    choose_file (window, WG_CHOOSE_SAVE, _ ("Export Picture"), "png", export_picture_to);
}

static void
on_export_to (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *path = g_variant_get_string (parameter, NULL);

  if (!export_other (window, path))
    export_selection_to (window, path);
}

/* A file in an archive is written as it is, and an archive or a folder in one gives all its files.
 * Returns NULL for anything else. */
static const WgExporter *
find_extractor (GtkWidget *window)
{
  WgNode *node = wg_selection_get_node (get_selection (window));
  g_autoptr (GPtrArray) exporters = list_exporters (window);

  for (guint i = 0; i < exporters->len; i++)
    if (((const WgExporter *) exporters->pdata[i])->extracts)
      return exporters->pdata[i];
  return get_marked (window) == NULL && wg_node_has_flag (node, WG_NODE_IN_ARCHIVE)
             ? find_exporter (window, "raw")
             : NULL;
}

static void
extract_to (gpointer window, const char *path)
{
  const WgExporter *exporter = find_extractor (window);

  if (exporter != NULL)
    export_with (window, exporter, path);
}

static void
on_extract (GSimpleAction *action, GVariant *path, gpointer window)
{
  const WgExporter *exporter = find_extractor (window);
  const char *name = wg_node_get_info (wg_selection_get_node (get_selection (window)))->name;

  if (exporter == NULL)
    say_nothing_to_export (window);
  else if (path != NULL)
    extract_to (window, g_variant_get_string (path, NULL));
  else if (exporter->extracts)
    wg_compat_choose (GTK_WIDGET (window), WG_CHOOSE_FOLDER, _ ("Extract Into"), NULL, extract_to);
  else
    wg_compat_choose (GTK_WIDGET (window), WG_CHOOSE_SAVE, _ ("Extract"), name, extract_to);
}

static gboolean
write_bytes (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return wg_export_raw (target->subject, target->path, request->cancellable, error);
}

static void
free_bytes (gpointer bytes)
{
  wg_source_unref (((WgLocation *) bytes)->source);
  g_free (bytes);
}

static void
save_bytes_to (gpointer window, const char *path)
{
  static const WgExporter exporter = { .takes_any_name = TRUE, .write = write_bytes };
  const WgLocation *selected = &wg_selection_get_place (get_selection (window))->bytes;
  const WgLocation *bytes =
      selected->size > 0 ? selected : &wg_selection_get_inspection (get_selection (window))->bytes;

  if (bytes->source == NULL)
    return;
  wg_source_ref (bytes->source);
  wg_save_subject (wg_workspace_find (window), &exporter, g_memdup2 (bytes, sizeof *bytes),
                   free_bytes, path);
}

static void
on_save_bytes (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  choose_file (window, WG_CHOOSE_SAVE, _ ("Save Bytes"), "bin", save_bytes_to);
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
  wg_workspace_say (wg_workspace_find (window), "%s",
                    texture != NULL ? _ ("Picture copied")
                                    : _ ("There is no picture here to copy."));
}

static void
add_kinds_to_menu (GMenu *menu, WgNode *node)
{
  WgBulkKinds below = wg_bulk_kinds_find_below (node);
  g_autoptr (GMenu) section = g_menu_new ();

  if (below.others == 0)
    return;
  for (guint i = 0; below.others >> i != 0; i++)
    {
      g_autofree char *action =
          g_strconcat ("win.export-kinds::", wg_bulk_kinds_get (i)->name, NULL);

      if (below.others >> i & 1)
        g_menu_append (section, _ (wg_bulk_kinds_get (i)->title), action);
    }
  g_menu_append (section, _ ("_Everything…"), "win.export-kinds::" WG_BULK_ALL);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

static void
fill_menu (GtkWidget *window)
{
  if (wg_selection_get_node (get_selection (window)) == NULL)
    return;

  GMenu *menu = wg_workspace_get_export_menu (wg_workspace_find (window));
  g_autoptr (GPtrArray) exporters = list_exporters (window);

  wg_workspace_enable_action (wg_workspace_find (window), "extract",
                              find_extractor (window) != NULL);
  g_menu_remove_all (menu);
  for (guint i = 0; i < exporters->len; i++)
    {
      const WgExporter *exporter = exporters->pdata[i];
      g_autofree char *action = g_strconcat ("win.export-as::", exporter->name, NULL);

      g_menu_append (menu, _ (exporter->title), action);
    }
  add_kinds_to_menu (menu, wg_selection_get_node (get_selection (window)));
}

void
wg_export_actions_add (GtkWidget *window)
{
  static const GActionEntry actions[] = {
    { "export", on_export },
    { "export-as", on_export_as, "s" },
    { "export-kinds", on_export_kinds, "s" },
    { "export-kinds-to", on_export_kinds, "(ss)" },
    { "export-flat", NULL, NULL, "false" },
    { "export-bleed", NULL, NULL, "false" },
    { "export-to", on_export_to, "s" },
    { "export-picture", on_export_picture },
    { "export-picture-to", on_export_picture, "s" },
    { "extract-to", on_extract, "s" },
    { "save-bytes", on_save_bytes },
    { "save-bytes-to", on_save_bytes_to, "s" },
    { "copy-picture", on_copy_picture },
  };

  wg_workspace_add_document_actions (wg_workspace_find (window), actions, G_N_ELEMENTS (actions),
                                     window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &(GActionEntry){ "extract", on_extract },
                                   1, window);
  wg_workspace_enable_action (wg_workspace_find (window), "extract", FALSE);
  g_signal_connect_object (get_selection (window), "marks-changed", G_CALLBACK (fill_menu), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_selection (window), "node-changed", G_CALLBACK (fill_menu), window,
                           G_CONNECT_SWAPPED);
}
