#include "unreal/water/ui/wg-sim-notice.h"

#include "shell/widgets/wg-widgets.h"

struct _WgSimNotice
{
  GtkBox parent_instance;
  GtkLabel *text;
  GtkWidget *pattern_button;
};

G_DEFINE_FINAL_TYPE (WgSimNotice, wg_sim_notice, GTK_TYPE_BOX)

void
wg_sim_notice_update (WgSimNotice *self, const WgSimFrame *frame)
{
  g_return_if_fail (WG_IS_SIM_NOTICE (self) && frame != NULL);

  g_autoptr (GPtrArray) notes = wg_sim_frame_list_notes (frame);

  g_ptr_array_add (notes, NULL);

  g_autofree char *text = g_strjoinv (" ", (char **) notes->pdata);
  wg_widgets_set_text (self->text, text);
  gtk_widget_set_visible (self->pattern_button, wg_sim_judge_size (frame->sim) == WG_SIZE_FINE &&
                                                    (!wg_sim_runs (frame->sim) ||
                                                     wg_sim_state_misses_input (frame->state)));
}

static void
wg_sim_notice_class_init (WgSimNoticeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("sim-notice"));
  gtk_widget_class_bind_template_child (widget_class, WgSimNotice, text);
  gtk_widget_class_bind_template_child (widget_class, WgSimNotice, pattern_button);
  wg_widgets_bind_expressions (widget_class);
}

static void
wg_sim_notice_init (WgSimNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
