#include "packs/ui/wg-build-results.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/build/wg-build.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgBuildResults
{
  AdwBin parent_instance;
  GtkStack *stack;
  GtkLabel *summary;
  GtkListView *list;
  GtkStringList *rows; /* as markup */
};

G_DEFINE_FINAL_TYPE (WgBuildResults, wg_build_results, ADW_TYPE_BIN)

static char *
describe (const WgBuiltFile *file)
{
  g_autofree char *name = wg_path_display (file->file),
                  *message = wg_text_make_visible (file->message);

  return file->place == NULL
             ? g_markup_printf_escaped ("<b>%s</b> · %s\n%s", _ ("Left out"), name, message)
             : g_markup_printf_escaped ("%s\n<span alpha='70%%'>%s</span>", name, message);
}

void
wg_build_results_show (WgBuildResults *self, const GPtrArray *files)
{
  g_return_if_fail (WG_IS_BUILD_RESULTS (self));

  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *summary = files != NULL ? wg_build_summarise (files) : NULL;

  for (int rank = 0; files != NULL && rank < 3; rank++)
    for (guint i = 0; i < files->len; i++)
      {
        const WgBuiltFile *file = files->pdata[i];

        if ((file->place != NULL) + file->is_unchanged == rank)
          g_ptr_array_add (rows, describe (file));
      }
  g_ptr_array_add (rows, NULL);
  gtk_string_list_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)),
                          (const char *const *) rows->pdata);
  gtk_label_set_text (self->summary, summary);
  gtk_stack_set_visible_child_name (self->stack, files != NULL ? "list" : "empty");
}

static GtkWidget *
create_row (gpointer unused)
{
  return g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                       0.0F, NULL);
}

static void
bind_row (GtkWidget *label, GtkListItem *item, gpointer unused)
{
  const char *markup = gtk_string_object_get_string (gtk_list_item_get_item (item));

  gtk_list_item_set_activatable (item, FALSE);
  gtk_label_set_markup (GTK_LABEL (label), markup);
  wg_widgets_set_class (label, "warning", g_str_has_prefix (markup, "<b>"));
}

static void
wg_build_results_class_init (WgBuildResultsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("build-results"));
  gtk_widget_class_bind_template_child (widget_class, WgBuildResults, stack);
  gtk_widget_class_bind_template_child (widget_class, WgBuildResults, summary);
  gtk_widget_class_bind_template_child (widget_class, WgBuildResults, list);
}

static void
wg_build_results_init (WgBuildResults *self)
{
  static const WgRowType row = { create_row, bind_row };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, NULL);
  g_autoptr (GtkNoSelection) model =
      gtk_no_selection_new (G_LIST_MODEL (self->rows = gtk_string_list_new (NULL)));

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
}
