#include "packs/ui/wg-coverage-pane.h"

#include "base/wg-text.h"
#include "core/wg-search.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

struct _WgCoveragePane
{
  AdwBin parent_instance;
  GtkColumnView *packages;
  GtkLabel *heading;
  GtkListView *missing;

  WgAudit *audit;
  WgSelection *selection;
  GtkStringList *package_names, *missing_names;
  GtkSingleSelection *chosen;
  GPtrArray *listed; /* the WgCatalogueEntry of each missing name */
  char *text;
};

G_DEFINE_FINAL_TYPE (WgCoveragePane, wg_coverage_pane, ADW_TYPE_BIN)

/* Row 0 is the whole game. */
static WgCoverage
get_row (WgCoveragePane *self, guint position)
{
  const GArray *rows = self->audit->coverage;
  WgCoverage total = { NULL };

  if (position > 0 && position <= rows->len)
    return g_array_index (rows, WgCoverage, position - 1);
  for (guint i = 0; i < rows->len; i++)
    {
      total.n_textures += g_array_index (rows, WgCoverage, i).n_textures;
      total.n_replaced += g_array_index (rows, WgCoverage, i).n_replaced;
    }
  return total;
}

/* Takes ownership of `names`. */
static void
set_names (GtkStringList *list, GPtrArray *names)
{
  g_ptr_array_add (names, NULL);
  gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)),
                          (const char *const *) names->pdata);
  g_ptr_array_unref (names);
}

static void
list_missing (WgCoveragePane *self)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  const char *package =
      self->audit != NULL ? get_row (self, gtk_single_selection_get_selected (self->chosen)).package
                          : NULL;

  g_ptr_array_set_size (self->listed, 0);
  for (guint i = 0; self->audit != NULL && i < self->audit->unreplaced->len; i++)
    {
      WgCatalogueEntry *entry = self->audit->unreplaced->pdata[i];

      if ((package == NULL || package == entry->export.package->name) &&
          (self->text == NULL || wg_search_text_contains (entry->name, self->text)))
        {
          g_ptr_array_add (self->listed, entry);
          g_ptr_array_add (names, wg_text_make_visible (entry->name));
        }
    }

  g_autofree char *heading = g_strdup_printf (
      ngettext ("%u texture is not yet replaced", "%u textures are not yet replaced", names->len),
      names->len);
  gtk_label_set_text (
      self->heading,
      self->audit != NULL ? heading : _ ("Coverage is known once the audit has run to its end"));
  set_names (self->missing_names, names);
}

void
wg_coverage_pane_show (WgCoveragePane *self, WgAudit *audit, WgSelection *selection)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  set_names (self->package_names, g_ptr_array_new ());
  g_clear_pointer (&self->audit, wg_audit_unref);
  self->audit = audit != NULL ? wg_audit_ref (audit) : NULL;
  self->selection = selection;
  for (guint i = 0; audit != NULL && i <= audit->coverage->len; i++)
    g_ptr_array_add (names, g_strdup (get_row (self, i).package ?: _ ("All packages")));
  set_names (self->package_names, names);
  list_missing (self);
}

void
wg_coverage_pane_filter (WgCoveragePane *self, const char *folded_text)
{
  if (g_strcmp0 (self->text, folded_text) == 0)
    return;
  g_free (self->text);
  self->text = g_strdup (folded_text);
  list_missing (self);
}

static void
on_activate (WgCoveragePane *self, guint position)
{
  g_autoptr (WgAddress) address =
      wg_export_make_address (&((WgCatalogueEntry *) self->listed->pdata[position])->export);

  wg_selection_go_to_address (self->selection, address);
}

static GtkWidget *
create_name (gpointer unused)
{
  return wg_widgets_new_label (NULL, NULL, 0);
}

static void
bind_name (GtkWidget *label, GtkListItem *item, gpointer unused)
{
  gtk_label_set_text (GTK_LABEL (label),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkWidget *
create_bar (gpointer unused)
{
  return g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
}

/* For the count and for the bar. */
static void
bind_share (GtkWidget *widget, GtkListItem *item, gpointer self)
{
  WgCoverage row = get_row (self, gtk_list_item_get_position (item));
  g_autofree char *text = g_strdup_printf (_ ("%u of %u"), row.n_replaced, row.n_textures);

  wg_widgets_set_label (widget, text);
  if (GTK_IS_LABEL (widget))
    gtk_label_set_text (GTK_LABEL (widget), text);
  else
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (widget),
                                   (double) row.n_replaced / MAX (row.n_textures, 1));
}

static void
wg_coverage_pane_finalize (GObject *object)
{
  WgCoveragePane *self = WG_COVERAGE_PANE (object);

  g_clear_pointer (&self->audit, wg_audit_unref);
  g_ptr_array_unref (self->listed);
  g_free (self->text);
  G_OBJECT_CLASS (wg_coverage_pane_parent_class)->finalize (object);
}

static void
wg_coverage_pane_class_init (WgCoveragePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_coverage_pane_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("coverage-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgCoveragePane, packages);
  gtk_widget_class_bind_template_child (widget_class, WgCoveragePane, heading);
  gtk_widget_class_bind_template_child (widget_class, WgCoveragePane, missing);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
wg_coverage_pane_init (WgCoveragePane *self)
{
  static const WgRowType name = { create_name, bind_name },
                         count = { wg_widgets_new_number_cell, bind_share },
                         bar = { create_bar, bind_share };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&name, NULL);
  g_autoptr (GtkSingleSelection) chosen = self->chosen =
      gtk_single_selection_new (G_LIST_MODEL (self->package_names = gtk_string_list_new (NULL)));
  g_autoptr (GtkNoSelection) missing =
      gtk_no_selection_new (G_LIST_MODEL (self->missing_names = gtk_string_list_new (NULL)));

  gtk_widget_init_template (GTK_WIDGET (self));
  self->listed = g_ptr_array_new ();
  wg_widgets_add_column (self->packages, _ ("Package"), 0, &name, self);
  wg_widgets_add_column (self->packages, _ ("Replaced"), 110, &count, self);
  wg_widgets_add_column (self->packages, "", 180, &bar, self);
  gtk_column_view_set_model (self->packages, GTK_SELECTION_MODEL (chosen));
  gtk_list_view_set_factory (self->missing, factory);
  gtk_list_view_set_model (self->missing, GTK_SELECTION_MODEL (missing));
  g_signal_connect_object (chosen, "selection-changed", G_CALLBACK (list_missing), self,
                           G_CONNECT_SWAPPED);
}
