#include "shell/window/wg-folder-offer.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "core/discovery/wg-discovery.h"
#include "files/wg-file.h"
#include "shell/wg-compat.h"
#include "shell/wg-opening.h"
#include "shell/wg-recent.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* Enough for GAME/MOD/maps/FILE. */
#define SEARCH_DEPTH 3

struct _WgFolderOffer
{
  GtkBox parent_instance;
  GtkLabel *message;
  WgWorkspace *workspace;
  char *file;
  GCancellable *search;
};

G_DEFINE_FINAL_TYPE (WgFolderOffer, wg_folder_offer, GTK_TYPE_BOX)

typedef struct
{
  char *file;
  char *folder;
  char *found;
} Search;

/* The portal gives the file another path in each thing that it hands over, so name and size have
 * to tell it. */
static char *
find_file (const char *folder, const WgFolderEntry *wanted, int depth, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) entries =
      g_cancellable_is_cancelled (cancellable) ? NULL : wg_file_list (folder, NULL);
  char *found = NULL;

  for (guint i = 0; entries != NULL && i < entries->len && found == NULL; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);

      if (entry->is_folder && depth > 0)
        found = find_file (path, wanted, depth - 1, cancellable);
      else if (!entry->is_folder && entry->size == wanted->size &&
               g_str_equal (entry->name, wanted->name))
        found = g_steal_pointer (&path);
    }
  return found;
}

static void
search_run (gpointer data, WgJob *job)
{
  Search *search = data;
  g_autofree char *name = g_path_get_basename (search->file);
  g_autofree char *folder = wg_sandbox_resolve (search->folder);
  GStatBuf status;

  if (g_stat (search->file, &status) != 0)
    return;
  /* The nearest copy wins. */
  for (int depth = 0; depth <= SEARCH_DEPTH && search->found == NULL; depth++)
    search->found = find_file (folder, &(WgFolderEntry){ .name = name, .size = status.st_size },
                               depth, job->cancellable);
}

static void
search_done (gpointer owner, gpointer data, const GError *error)
{
  WgFolderOffer *self = owner;
  Search *search = data;
  const WgNodeInfo *selected =
      wg_node_get_info (wg_selection_get_node (wg_workspace_get_selection (self->workspace)));
  g_autofree char *name = wg_path_display_name (search->file);

  /* Its old path would only open it without its neighbours again. */
  if (search->found != NULL)
    wg_recent_remove (search->file);
  if (search->found == NULL)
    wg_workspace_say (self->workspace, _ ("%s is not in that folder. Choose its game’s folder."),
                      name);
  else
    wg_open_paths (self->workspace, (const char *const[]){ search->found, NULL }, NULL,
                   g_str_equal (selected->file, search->file) ? selected->key : NULL);
}

static void
search_clear (gpointer data)
{
  Search *search = data;

  g_free (search->file);
  g_free (search->folder);
  g_free (search->found);
}

static void
look_in (gpointer widget, const char *folder)
{
  static const WgJobType type = { search_run, search_done, search_clear };
  WgFolderOffer *self = widget;

  if (self->file == NULL)
    return;

  Search search = { g_strdup (self->file), g_strdup (folder) };
  wg_job_start (&type, self, &self->search, g_memdup2 (&search, sizeof search));
}

static void
on_neighbours (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (parameter != NULL)
    look_in (self, g_variant_get_string (parameter, NULL));
  else
    wg_compat_choose (self, WG_CHOOSE_FOLDER, _ ("Choose the Game’s Folder"), NULL, look_in);
}

/* A game's Maps alone is as little use as one file. */
static gboolean
is_cut_off (const char *file)
{
  g_autofree char *folder = g_path_get_dirname (file), *above = g_path_get_dirname (folder);

  return wg_sandbox_hides (folder) ||
         (wg_sandbox_hides (above) && wg_discovery_is_game_subfolder (folder));
}

static void
follow_document (WgFolderOffer *self, WgSelection *selection)
{
  WgDocument *document = wg_selection_get_document (selection);
  g_autoptr (GPtrArray) roots = wg_document_list_roots (document);

  wg_job_cancel (&self->search);
  g_clear_pointer (&self->file, g_free);
  for (guint i = 0; i < roots->len && self->file == NULL; i++)
    {
      const WgNodeInfo *info = wg_node_get_info (roots->pdata[i]);
      if ((info->flags & (WG_NODE_FILE | WG_NODE_ARCHIVE)) && !(info->flags & WG_NODE_IN_ARCHIVE) &&
          info->size >= 0 && is_cut_off (info->file))
        {
          g_autofree char *message = g_strdup_printf (
              _ ("Waterglass is not permitted to see the files around %s."), info->name);

          self->file = g_strdup (info->file);
          gtk_label_set_text (self->message, message);
        }
    }
  gtk_widget_set_visible (GTK_WIDGET (self), self->file != NULL);
  wg_workspace_enable_action (self->workspace, "choose-neighbours", self->file != NULL);
}

static void
on_dismiss (GtkWidget *self)
{
  gtk_widget_set_visible (self, FALSE);
}

void
wg_folder_offer_attach (WgFolderOffer *self, WgWorkspace *workspace)
{
  static const GActionEntry actions[] = { { "choose-neighbours", on_neighbours },
                                          { "neighbours-in", on_neighbours, "s" } };

  self->workspace = workspace;
  wg_workspace_add_document_actions (workspace, actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "document-changed",
                           G_CALLBACK (follow_document), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
wg_folder_offer_dispose (GObject *object)
{
  WgFolderOffer *self = WG_FOLDER_OFFER (object);

  wg_job_cancel (&self->search);
  g_clear_pointer (&self->file, g_free);
  G_OBJECT_CLASS (wg_folder_offer_parent_class)->dispose (object);
}

static void
wg_folder_offer_class_init (WgFolderOfferClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_folder_offer_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("folder-offer"));
  gtk_widget_class_bind_template_child (widget_class, WgFolderOffer, message);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss);
}

static void
wg_folder_offer_init (WgFolderOffer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
