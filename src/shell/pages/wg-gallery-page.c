#include "shell/pages/wg-gallery-page.h"

#include "base/wg-job.h"
#include "core/export/wg-bulk-export.h"
#include "core/wg-namesakes.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-node-menu.h"
#include "shell/widgets/wg-thumbnail.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define CARD_SIDE 128
#define SHORT_NAME 16
/* Building a card takes GTK about a millisecond, so they are added a few at a time. */
#define CARDS_A_TURN 12
#define CARDS_EVER_BUILT 256

struct _WgGalleryPage
{
  WgPage parent_instance;
  GtkLabel *summary;
  GtkWidget *export_button;
  AdwButtonContent *export_content;
  GtkStack *stack;
  GtkGridView *grid;
  GListStore *cards;
  GPtrArray *nodes;
  GHashTable *namesakes; /* NULL for the textures of one file */
  WgNode *shown;
  guint filling;
  GCancellable *listing;
};

G_DEFINE_FINAL_TYPE (WgGalleryPage, wg_gallery_page, WG_TYPE_PAGE)

static void
on_thumbnail_loaded (WgThumbnail *thumbnail, GtkLabel *caption)
{
  if (wg_thumbnail_get_caption (thumbnail) != NULL)
    gtk_label_set_text (caption, wg_thumbnail_get_caption (thumbnail));
}

static GtkWidget *
add_line (GtkWidget *card, const char *classes)
{
  GtkWidget *label = wg_widgets_new_label (NULL, classes, 0.5F);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  gtk_box_append (GTK_BOX (card), label);
  return label;
}

/* A name may break anywhere, and a hyphen there would be taken for part of it. */
static GtkWidget *
wrap (GtkWidget *label)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2, "justify",
                GTK_JUSTIFY_CENTER, "attributes", attributes, NULL);
  return label;
}

/* A plain click opens a card. GTK's own setting for that would select whatever the pointer crosses.
 */
static void
on_card_released (GtkEventController *click, int n_presses, double x, double y, GtkWidget *card)
{
  if (!(gtk_event_controller_get_current_event_state (click) & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)))
    gtk_widget_activate_action (card, "list.activate-item", "u",
                                gtk_list_item_get_position (wg_widgets_find_row (card)));
}

static GtkWidget *
create_card (gpointer data)
{
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
            *thumbnail = wg_thumbnail_new (CARD_SIDE);
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_box_append (GTK_BOX (card), thumbnail);
  wrap (add_line (card, "card-title"));
  wrap (add_line (card, "caption"));
  g_signal_connect (thumbnail, "loaded", G_CALLBACK (on_thumbnail_loaded),
                    add_line (card, "caption dim-label numeric"));
  g_signal_connect (click, "released", G_CALLBACK (on_card_released), card);
  gtk_widget_add_controller (card, GTK_EVENT_CONTROLLER (click));
  return card;
}

/* Lets a long name wrap between its parts, by putting a space of no width there. */
static char *
add_breaks (const char *name)
{
  GString *text = g_string_new (name);

  if (text->len > SHORT_NAME)
    {
      g_string_replace (text, "_", "_\u200B", 0);
      g_string_replace (text, ".", "\u200B.", 0);
    }
  return g_string_free (text, FALSE);
}

static void
bind_card (GtkWidget *card, GtkListItem *item, gpointer data)
{
  WgGalleryPage *self = data;
  WgNode *node = gtk_list_item_get_item (item);
  const WgNodeInfo *info = wg_node_get_info (node);
  const char *folder =
      self->namesakes != NULL ? g_hash_table_lookup (self->namesakes, info->file) : NULL;
  GtkWidget *thumbnail = gtk_widget_get_first_child (card),
            *title = gtk_widget_get_next_sibling (thumbnail);
  g_autofree char *size =
      wg_node_has_flag (node, WG_NODE_FILE) && info->size >= 0 ? g_format_size (info->size) : NULL;
  g_autofree char *caption = g_strjoin (" · ", info->kind, size, NULL),
                  *name = add_breaks (info->name);

  gtk_label_set_text (GTK_LABEL (title), name);
  g_object_set (gtk_widget_get_next_sibling (title), "label", folder, "visible", folder != NULL,
                NULL);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (card)), caption);
  wg_widgets_set_label (card, info->name);
  wg_thumbnail_set_node (WG_THUMBNAIL (thumbnail), node);
}

static void
unbind_card (GtkWidget *card, GtkListItem *item, gpointer data)
{
  wg_thumbnail_set_node (WG_THUMBNAIL (gtk_widget_get_first_child (card)), NULL);
}

static void
on_activate (WgGalleryPage *self, guint position)
{
  wg_selection_go_to_node (wg_page_get_selection (self), self->nodes->pdata[position]);
}

static void
on_cards_selected (WgGalleryPage *self)
{
  wg_selection_set_marked (wg_page_get_selection (self),
                           wg_widgets_list_selected (gtk_grid_view_get_model (self->grid)));
}

static void
follow_marks (WgGalleryPage *self)
{
  const GPtrArray *marked = wg_selection_get_marked (wg_page_get_selection (self));
  g_autofree char *label =
      marked != NULL
          ? g_strdup_printf (ngettext ("Export %u Selected…", "Export %u Selected…", marked->len),
                             marked->len)
          : g_strdup (_ ("Export All…"));

  adw_button_content_set_label (self->export_content, label);
  if (marked == NULL)
    gtk_selection_model_unselect_all (gtk_grid_view_get_model (self->grid));
}

static void
set_up (WgPage *page)
{
  g_signal_connect_object (gtk_grid_view_get_model (WG_GALLERY_PAGE (page)->grid),
                           "selection-changed", G_CALLBACK (on_cards_selected), page,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (wg_page_get_selection (page), "marks-changed", G_CALLBACK (follow_marks),
                           page, G_CONNECT_SWAPPED);
}

static gboolean
add_cards (gpointer data)
{
  WgGalleryPage *self = data;
  guint done = g_list_model_get_n_items (G_LIST_MODEL (self->cards)),
        left = self->nodes->len - done;
  guint count = done < CARDS_EVER_BUILT ? MIN (left, CARDS_A_TURN) : left;

  g_list_store_splice (self->cards, done, 0, self->nodes->pdata + done, count);
  if (count < left)
    return G_SOURCE_CONTINUE;
  self->filling = 0;
  return G_SOURCE_REMOVE;
}

static char *
count_contents (const GPtrArray *nodes)
{
  guint n_meshes = 0;

  for (guint i = 0; i < nodes->len; i++)
    n_meshes += wg_node_has_flag (nodes->pdata[i], WG_NODE_MODEL);

  guint n_textures = nodes->len - n_meshes;
  g_autofree char *textures = g_strdup_printf (ngettext ("%u texture", "%u textures", n_textures),
                                               n_textures),
                  *meshes = g_strdup_printf (ngettext ("%u mesh", "%u meshes", n_meshes), n_meshes);
  return n_meshes == 0 ? g_steal_pointer (&textures)
                       : g_strjoin (", ", meshes, n_textures > 0 ? textures : NULL, NULL);
}

static void
show_nodes (WgGalleryPage *self, GPtrArray *nodes, gboolean are_files)
{
  g_autofree char *summary =
      are_files ? g_strdup_printf (ngettext ("%u file", "%u files", nodes->len), nodes->len)
                : count_contents (nodes);

  self->nodes = g_ptr_array_ref (nodes);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->export_button, nodes->len > 0);
  gtk_stack_set_visible_child_name (self->stack, nodes->len > 0 ? "grid" : "empty");
  if (nodes->len > 0)
    self->filling = wg_widgets_add_feed (add_cards, self);
}

typedef struct
{
  WgNode *folder;
  GPtrArray *files;
  GHashTable *namesakes;
} Listing;

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  const WgNodeInfo *first = wg_node_get_info (*(WgNode *const *) a),
                   *second = wg_node_get_info (*(WgNode *const *) b);

  return (second->prominence - first->prominence) ?: strcmp (first->kind, second->kind);
}

/* An archive lists every file, but those that we do not read would bury the rest. */
static void
drop_foreign_files (GPtrArray *files)
{
  guint n_kept = 0;

  for (guint i = 0; i < files->len; i++)
    if (!wg_node_has_flag (files->pdata[i], WG_NODE_FOREIGN))
      {
        gpointer file = files->pdata[i];

        files->pdata[i] = files->pdata[n_kept];
        files->pdata[n_kept++] = file;
      }
  if (n_kept > 0)
    g_ptr_array_set_size (files, n_kept);
}

static void
listing_run (gpointer data, WgJob *job)
{
  Listing *listing = data;

  wg_node_collect (listing->folder, WG_NODE_FILE, listing->files, job->cancellable);
  drop_foreign_files (listing->files);
  wg_bulk_drop_replacements (listing->files);
  g_ptr_array_sort (listing->files, compare_kinds);
  listing->namesakes = wg_namesakes_find (listing->files);
}

static void
listing_done (gpointer self, gpointer data, const GError *error)
{
  Listing *listing = data;

  WG_GALLERY_PAGE (self)->namesakes = g_steal_pointer (&listing->namesakes);
  show_nodes (self, listing->files, TRUE);
}

static void
listing_clear (gpointer data)
{
  Listing *listing = data;

  g_clear_pointer (&listing->namesakes, g_hash_table_unref);
  g_ptr_array_unref (listing->files);
  g_object_unref (listing->folder);
}

static void
forget (WgGalleryPage *self)
{
  wg_job_cancel (&self->listing);
  g_clear_handle_id (&self->filling, g_source_remove);
  g_clear_pointer (&self->nodes, g_ptr_array_unref);
  g_clear_pointer (&self->namesakes, g_hash_table_unref);
  g_clear_object (&self->shown);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  static const WgJobType type = { listing_run, listing_done, listing_clear };
  WgGalleryPage *self = WG_GALLERY_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  WgNode *node = wg_selection_get_node (selection);

  /* Coming back from a texture finds the gallery scrolled as it was left. */
  if (node == self->shown)
    return;

  forget (self);
  self->shown = g_object_ref (node);
  g_list_store_remove_all (self->cards);
  if (!wg_node_has_flag (node, WG_NODE_FOLDER))
    {
      show_nodes (self, wg_selection_get_textures (selection), FALSE);
      return;
    }
  gtk_label_set_text (self->summary, _ ("Looking for files…"));
  wg_job_start (
      &type, self, &self->listing,
      g_memdup2 (&(Listing){ g_object_ref (node), g_ptr_array_new_with_free_func (g_object_unref) },
                 sizeof (Listing)));
}

static void
wg_gallery_page_dispose (GObject *object)
{
  forget (WG_GALLERY_PAGE (object));
  G_OBJECT_CLASS (wg_gallery_page_parent_class)->dispose (object);
}

static void
wg_gallery_page_class_init (WgGalleryPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_gallery_page_dispose;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("gallery-page"));
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, summary);
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, export_content);
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, stack);
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, grid);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
wg_gallery_page_init (WgGalleryPage *self)
{
  static const WgRowType card = { create_card, bind_card, unbind_card };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&card, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->cards = g_list_store_new (WG_TYPE_NODE);
  g_autoptr (GtkMultiSelection) model = gtk_multi_selection_new (G_LIST_MODEL (self->cards));
  gtk_grid_view_set_factory (self->grid, factory);
  gtk_grid_view_set_model (self->grid, GTK_SELECTION_MODEL (model));
  wg_node_menu_attach (GTK_WIDGET (self->grid), GTK_BOX (self));
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_node_has_flag (wg_selection_get_node (selection), WG_NODE_FOLDER) ||
         wg_selection_get_textures (selection)->len > 0;
}

const WgPageInfo wg_gallery_page_info = {
  "gallery", N_ ("Gallery"),         "view-grid-symbolic", WG_LAYOUT_WIDE, wg_gallery_page_get_type,
  can_show,  .rank = WG_RANK_GALLERY
};
