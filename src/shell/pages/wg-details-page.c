#include "shell/pages/wg-details-page.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "shell/widgets/wg-relation-list.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

/* What it uses, or what uses it. */
typedef struct
{
  GtkWidget *group;
  GtkLabel *heading, *scope;
  WgRelationList *list;
  GCancellable *listing;
} Side;

struct _WgDetailsPage
{
  WgPage parent_instance;
  GtkImage *icon;
  GtkLabel *name, *kind;
  GtkGrid *facts;
  Side sides[2];
};

G_DEFINE_FINAL_TYPE (WgDetailsPage, wg_details_page, WG_TYPE_PAGE)

typedef struct
{
  WgNode *node;
  gboolean users;
  GPtrArray *relations;
} Listing;

static void
listing_run (gpointer data, WgJob *job)
{
  Listing *listing = data;

  listing->relations = wg_node_list_relations (listing->node, listing->users, job->cancellable);
}

/* A row that has parts counts as so many. */
static guint
count_rows (const GPtrArray *relations)
{
  guint count = 0;

  for (guint i = 0; i < relations->len; i++)
    {
      const GPtrArray *parts = ((const WgRelation *) relations->pdata[i])->parts;
      count += parts != NULL ? parts->len : 1;
    }
  return count;
}

static void
listing_done (gpointer owner, gpointer data, const GError *error)
{
  Listing *listing = data;
  Side *side = &WG_DETAILS_PAGE (owner)->sides[listing->users];
  guint count = count_rows (listing->relations);
  const char *scope = wg_node_describe_relation_scope (listing->node, listing->users);
  g_autofree char *heading =
      count > 0 ? g_strdup_printf (listing->users ? _ ("Used By (%u)") : _ ("Uses (%u)"), count)
                : NULL;

  gtk_label_set_text (side->heading, heading
                                         ?: listing->users ? _ ("No use was found")
                                                           : _ ("Nothing was found that it uses"));
  gtk_label_set_text (side->scope, scope ?: "");
  gtk_widget_set_visible (GTK_WIDGET (side->scope), scope != NULL);
  wg_widgets_set_class (GTK_WIDGET (side->heading), "heading", count > 0);
  wg_widgets_set_class (GTK_WIDGET (side->heading), "dim-label", count == 0);
  gtk_widget_set_visible (GTK_WIDGET (side->list), count > 0);
  wg_relation_list_show (side->list, wg_page_get_selection (owner), listing->relations,
                         listing->users ? _ ("Used By") : _ ("Uses"));
}

static void
listing_clear (gpointer data)
{
  Listing *listing = data;

  g_clear_pointer (&listing->relations, g_ptr_array_unref);
  g_object_unref (listing->node);
}

static void
list_side (WgDetailsPage *self, WgNode *node, gboolean users)
{
  static const WgJobType type = { listing_run, listing_done, listing_clear };
  Side *side = &self->sides[users];
  gboolean has_relations = WG_NODE_GET_CLASS (node)->list_relations != NULL &&
                           !wg_node_is_damaged (node) &&
                           (!users || WG_NODE_GET_CLASS (node)->finds_users);

  gtk_label_set_text (side->heading, users ? _ ("Looking for what uses it…") : "");
  gtk_widget_set_visible (GTK_WIDGET (side->scope), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (side->list), FALSE);
  gtk_widget_set_visible (side->group, has_relations);
  if (has_relations)
    wg_job_start (&type, self, &side->listing,
                  g_memdup2 (&(Listing){ g_object_ref (node), users }, sizeof (Listing)));
}

static void
add_fact (WgDetailsPage *self, int row, const char *label, const char *text)
{
  GtkWidget *name =
      g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 1.0, "yalign", 0.0, NULL);

  gtk_widget_add_css_class (name, "dim-label");
  gtk_grid_attach (self->facts, name, 0, row, 1, 1);
  gtk_grid_attach (self->facts,
                   g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                 "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable",
                                 TRUE, "can-focus", FALSE, NULL),
                   1, row, 1, 1);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgDetailsPage *self = WG_DETAILS_PAGE (page);
  WgNode *node = wg_selection_get_node (wg_page_get_selection (page));
  const WgNodeInfo *info = wg_node_get_info (node);
  const GArray *facts = wg_selection_get_inspection (wg_page_get_selection (page))->facts;
  g_autofree char *file = wg_path_display (info->file),
                  *size = info->size >= 0 ? g_format_size (info->size) : NULL;
  g_autofree char *kind = g_strjoin (" · ", info->kind, size, NULL);

  gtk_image_set_from_icon_name (self->icon, info->icon);
  gtk_label_set_text (self->name, info->name);
  gtk_label_set_text (self->kind, kind);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->facts))) != NULL;)
    gtk_grid_remove (self->facts, child);
  for (guint i = 0; i < facts->len; i++)
    add_fact (self, i, g_array_index (facts, WgFact, i).label,
              g_array_index (facts, WgFact, i).text);
  add_fact (self, facts->len, _ ("File"), file);
  list_side (self, node, FALSE);
  list_side (self, node, TRUE);

  /* A picture that was saved badly comes here, and the next save may mend it. */
  if (wg_node_has_flag (node, WG_NODE_FILE) &&
      wg_problems_count (wg_selection_get_inspection (wg_page_get_selection (page))->problems,
                         WG_SEVERITY_PROBLEM) > 0)
    wg_page_follow_file (page, info->file);
}

static void
leave (WgPage *page)
{
  for (Side *side = WG_DETAILS_PAGE (page)->sides; side < WG_DETAILS_PAGE (page)->sides + 2; side++)
    {
      wg_job_cancel (&side->listing);
      wg_relation_list_show (side->list, NULL, NULL, NULL);
    }
}

static void
wg_details_page_class_init (WgDetailsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->leave = leave;
  g_type_ensure (WG_TYPE_RELATION_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("details-page"));
  gtk_widget_class_bind_template_child (widget_class, WgDetailsPage, icon);
  gtk_widget_class_bind_template_child (widget_class, WgDetailsPage, name);
  gtk_widget_class_bind_template_child (widget_class, WgDetailsPage, kind);
  gtk_widget_class_bind_template_child (widget_class, WgDetailsPage, facts);
  for (int users = FALSE; users <= TRUE; users++)
    {
      gssize side = offsetof (WgDetailsPage, sides) + users * sizeof (Side);

      gtk_widget_class_bind_template_child_full (widget_class, users ? "users_group" : "uses_group",
                                                 FALSE, side + offsetof (Side, group));
      gtk_widget_class_bind_template_child_full (widget_class,
                                                 users ? "users_heading" : "uses_heading", FALSE,
                                                 side + offsetof (Side, heading));
      gtk_widget_class_bind_template_child_full (widget_class, users ? "users_scope" : "uses_scope",
                                                 FALSE, side + offsetof (Side, scope));
      gtk_widget_class_bind_template_child_full (widget_class, users ? "users_list" : "uses_list",
                                                 FALSE, side + offsetof (Side, list));
    }
}

static void
wg_details_page_init (WgDetailsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
can_show (WgSelection *selection)
{
  WgNode *node = wg_selection_get_node (selection);

  return !wg_node_has_flag (node, WG_NODE_FOLDER) || wg_node_has_flag (node, WG_NODE_ARCHIVE);
}

const WgPageInfo wg_details_page_info = {
  "details", N_ ("Details"),      "view-list-symbolic", WG_LAYOUT_DATA, wg_details_page_get_type,
  can_show,  .rank = WG_RANK_LAST
};
