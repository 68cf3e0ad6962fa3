#include "shell/widgets/wg-relation-list.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define ROWS_A_TIME 25

struct _WgRelationList
{
  GtkBox parent_instance;
  WgSelection *selection;
};

G_DEFINE_FINAL_TYPE (WgRelationList, wg_relation_list, GTK_TYPE_BOX)

/* A run of relations of which not all have rows yet. It belongs to its Show More row. */
typedef struct
{
  GPtrArray *relations;
  guint first;
  guint end;
  gboolean are_parts;
} Run;

static GtkWidget *
insert_row (GtkListBox *list,
            int position,
            const char *title,
            const char *subtitle,
            const char *icon,
            gboolean is_part)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12),
            *label = wg_widgets_new_label (title, NULL, 0);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", icon != NULL, NULL);

  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), wg_widgets_new_label (subtitle, "caption dim-label", 1));
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name (icon));
  wg_widgets_set_class (row, "part", is_part);
  wg_widgets_set_label (row, title);
  gtk_list_box_insert (list, row, position);
  return row;
}

static void
insert_run (GtkListBox *list, int position, Run run)
{
  for (guint end = MIN (run.end, run.first + ROWS_A_TIME); run.first < end; run.first++)
    {
      WgRelation *relation = run.relations->pdata[run.first];
      const char *icon = relation->parts != NULL     ? "pan-down-symbolic"
                         : relation->address != NULL ? "go-next-symbolic"
                                                     : NULL;

      g_object_set_data (G_OBJECT (insert_row (list, position++, relation->title,
                                               relation->subtitle, icon, run.are_parts)),
                         "relation", relation);
    }
  if (run.first < run.end)
    {
      g_autofree char *left = g_strdup_printf (_ ("%u left"), run.end - run.first);

      g_object_set_data_full (G_OBJECT (insert_row (list, position, _ ("Show More"), left,
                                                    "view-more-symbolic", run.are_parts)),
                              "run", g_memdup2 (&run, sizeof run), g_free);
    }
}

static void
toggle_parts (GtkListBox *list, GtkListBoxRow *row, GPtrArray *parts)
{
  int position = gtk_list_box_row_get_index (row) + 1;
  gboolean was_open = FALSE;

  for (GtkWidget *next;
       (next = GTK_WIDGET (gtk_list_box_get_row_at_index (list, position))) != NULL &&
       gtk_widget_has_css_class (next, "part");
       was_open = TRUE)
    gtk_list_box_remove (list, next);
  if (!was_open)
    insert_run (list, position, (Run){ parts, 0, parts->len, TRUE });
  gtk_image_set_from_icon_name (
      GTK_IMAGE (gtk_widget_get_last_child (gtk_list_box_row_get_child (row))),
      was_open ? "pan-down-symbolic" : "pan-up-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_EXPANDED, !was_open, -1);
}

static void
on_row_activated (WgRelationList *self, GtkListBoxRow *row, GtkListBox *list)
{
  const WgRelation *relation = g_object_get_data (G_OBJECT (row), "relation");
  const Run *run = g_object_get_data (G_OBJECT (row), "run");
  int position = gtk_list_box_row_get_index (row);

  if (run != NULL)
    {
      insert_run (list, position, *run);
      gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (list, position)));
      gtk_list_box_remove (list, GTK_WIDGET (row));
    }
  else if (relation->parts != NULL)
    toggle_parts (list, row, relation->parts);
  else
    wg_selection_go_to_address (self->selection, relation->address);
}

static const char *
get_section (const GPtrArray *relations, guint position)
{
  return ((const WgRelation *) relations->pdata[position])->section;
}

void
wg_relation_list_show (WgRelationList *self,
                       WgSelection *selection,
                       GPtrArray *relations,
                       const char *title)
{
  g_return_if_fail (WG_IS_RELATION_LIST (self));

  self->selection = selection;
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL;)
    gtk_box_remove (GTK_BOX (self), child);
  for (guint first = 0, end = 1; relations != NULL && first < relations->len; first = end++)
    {
      const char *section = get_section (relations, first);
      GtkWidget *list =
          g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

      while (end < relations->len && g_strcmp0 (get_section (relations, end), section) == 0)
        end++;
      if (section != NULL)
        gtk_box_append (GTK_BOX (self),
                        wg_widgets_new_label (section, "caption-heading relations-heading", 0));
      gtk_widget_add_css_class (list, "boxed-list");
      gtk_widget_add_css_class (list, "relations");
      wg_widgets_set_label (list, section ?: title);
      g_object_set_data_full (G_OBJECT (list), "relations", g_ptr_array_ref (relations),
                              (GDestroyNotify) g_ptr_array_unref);
      g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), self);
      insert_run (GTK_LIST_BOX (list), 0, (Run){ relations, first, end });
      gtk_box_append (GTK_BOX (self), list);
    }
}

static void
wg_relation_list_class_init (WgRelationListClass *class)
{
}

static void
wg_relation_list_init (WgRelationList *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
}
