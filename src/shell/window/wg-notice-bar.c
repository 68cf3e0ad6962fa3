#include "shell/window/wg-notice-bar.h"

#include "base/wg-text.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgNoticeBar
{
  GtkBox parent_instance;
  GtkImage *icon;
  GtkLabel *message;
  GtkButton *reload_button, *byte_button, *more_button;
  WgSelection *selection;
  WgLocation byte;
};

G_DEFINE_FINAL_TYPE (WgNoticeBar, wg_notice_bar, GTK_TYPE_BOX)

static WgLocation
find_byte (const WgInspection *inspection, const WgProblem *problem)
{
  for (guint i = 0;
       problem != NULL && problem->offset != WG_NO_OFFSET && i < inspection->places->len; i++)
    {
      WgSource *source = g_array_index (inspection->places, WgPlace, i).location.source;

      if (wg_source_get_parent (source) == NULL &&
          g_str_equal (wg_source_get_path (source), problem->file) &&
          (guint64) problem->offset < wg_source_get_size (source))
        return (WgLocation){ source, problem->offset, 1 };
    }
  return (WgLocation){ NULL };
}

void
wg_notice_bar_update (WgNoticeBar *self, WgPage *page)
{
  g_return_if_fail (WG_IS_NOTICE_BAR (self));

  gboolean problems_only = wg_page_get_info (page)->says_warnings;
  const char *problem =
      wg_selection_get_file_change (self->selection) ?: wg_page_get_problem (page);
  const WgInspection *inspection = wg_selection_get_inspection (self->selection);
  g_autoptr (GPtrArray) problems = wg_problems_list (inspection->problems);
  gboolean is_problem =
      problem != NULL || wg_problems_count (inspection->problems, WG_SEVERITY_PROBLEM) > 0;
  const char *own = is_problem ? problem : wg_page_get_warning (page);
  const WgProblem *first = own == NULL && problems->len > 0 ? problems->pdata[0] : NULL;
  gboolean is_remark = own == NULL && first == NULL;
  guint n_more = problems->len - (first != NULL);
  g_autofree char *more = g_strdup_printf (_ ("%u More"), n_more);

  /* A fault of something else, such as one of a map's lumps, is told with that thing's name. */
  g_autofree char *label = wg_node_dup_label (wg_selection_get_node (self->selection));
  g_autofree char *message = first == NULL ? wg_text_make_visible (own ?: inspection->remark ?: "")
                             : first->node == NULL || g_strcmp0 (first->node, label) == 0
                                 ? g_strdup (first->message)
                                 : g_strdup_printf (_ ("%s: %s"), first->node, first->message);

  self->byte = find_byte (inspection, first);
  g_autofree char *byte = g_strdup_printf (_ ("Byte 0x%" PRIX64), self->byte.offset);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          is_problem ||
                              (!problems_only && (!is_remark || inspection->remark != NULL)));
  wg_widgets_set_class (GTK_WIDGET (self), "problem", is_problem);
  wg_widgets_set_class (GTK_WIDGET (self), "remark", is_remark);
  gtk_image_set_from_icon_name (self->icon, is_problem  ? "dialog-error-symbolic"
                                            : is_remark ? "dialog-information-symbolic"
                                                        : "dialog-warning-symbolic");
  gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (GTK_WIDGET (self->reload_button),
                          wg_selection_is_outdated (self->selection));
  gtk_button_set_label (self->byte_button, byte);
  gtk_widget_set_visible (GTK_WIDGET (self->byte_button), self->byte.source != NULL);
  gtk_button_set_label (self->more_button, more);
  gtk_widget_set_visible (GTK_WIDGET (self->more_button), n_more > 0);
}

static void
on_show_byte (WgNoticeBar *self)
{
  g_action_group_change_action_state (G_ACTION_GROUP (gtk_widget_get_root (GTK_WIDGET (self))),
                                      "show-hex", g_variant_new_boolean (TRUE));
  wg_selection_select_bytes (self->selection, &self->byte);
}

void
wg_notice_bar_attach (WgNoticeBar *self, WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_NOTICE_BAR (self));

  self->selection = wg_workspace_get_selection (workspace);
}

static void
wg_notice_bar_class_init (WgNoticeBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("notice-bar"));
  gtk_widget_class_bind_template_child (widget_class, WgNoticeBar, icon);
  gtk_widget_class_bind_template_child (widget_class, WgNoticeBar, message);
  gtk_widget_class_bind_template_child (widget_class, WgNoticeBar, reload_button);
  gtk_widget_class_bind_template_child (widget_class, WgNoticeBar, byte_button);
  gtk_widget_class_bind_template_child (widget_class, WgNoticeBar, more_button);
  gtk_widget_class_bind_template_callback (widget_class, on_show_byte);
}

static void
wg_notice_bar_init (WgNoticeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
