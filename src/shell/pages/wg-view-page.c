#include "shell/pages/wg-view-page.h"

#include "base/wg-job.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"

#include <glib/gi18n.h>

/* A view's subject, and what that may borrow from. */
typedef struct
{
  const WgViewType *type;
  WgDocument *document;
  WgNode *node;
  WgInspection *inspection;
  gpointer subject;
} Content;

struct _WgViewPage
{
  WgPage parent_instance;
  WgViewport *viewport;
  WgZoomButton *zoom_button;
  WgProbeBar *probe;
  Content shown;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgViewPage, wg_view_page, WG_TYPE_PAGE)

static void
content_clear (gpointer data)
{
  Content *content = data;

  if (content->subject != NULL && content->type->free != NULL)
    content->type->free (content->subject);
  content->subject = NULL;
  g_clear_pointer (&content->inspection, wg_inspection_unref);
  g_clear_object (&content->node);
  g_clear_object (&content->document);
}

static void
update (WgPage *page)
{
  WgViewPage *self = WG_VIEW_PAGE (page);

  wg_viewport_show (self->viewport, wg_page_get_info (page)->view->view, self->shown.subject,
                    wg_workspace_get_settings (wg_page_get_workspace (page)));
}

static void
load_run (gpointer data, WgJob *job)
{
  Content *content = data;
  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);

  content->subject = content->type->load (
      &(WgRequest){ content->node, content->inspection, options,
                    wg_document_get_problems (content->document), job->cancellable },
      &job->error);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgViewPage *self = owner;

  self->shown = *(Content *) data;
  *(Content *) data = (Content){ NULL };
  wg_document_publish (self->shown.document);
  wg_page_set_busy (self, FALSE);
  wg_page_set_problem (self, error != NULL ? error->message : NULL);
  update (owner);
}

static void
leave (WgPage *page)
{
  WgViewPage *self = WG_VIEW_PAGE (page);

  wg_job_cancel (&self->loading);
  content_clear (&self->shown);
  wg_page_set_busy (self, FALSE);
  wg_page_set_problem (self, NULL);
  update (page);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  static const WgJobType type = { load_run, load_done, content_clear };
  WgViewPage *self = WG_VIEW_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  Content content = { wg_page_get_info (page)->view,
                      g_object_ref (wg_selection_get_document (selection)),
                      g_object_ref (wg_selection_get_node (selection)),
                      wg_inspection_ref (wg_selection_get_inspection (selection)) };

  if (is_new)
    wg_viewport_set_zoom (self->viewport, 0);
  wg_page_set_busy (self, TRUE);
  wg_job_start (&type, self, &self->loading, g_memdup2 (&content, sizeof content));
}

static void
set_up (WgPage *page)
{
  WgViewPage *self = WG_VIEW_PAGE (page);

  wg_widgets_set_label (self->viewport, _ (wg_page_get_info (page)->title));
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, "");
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_VIEW_PAGE (page)->viewport;
}

static void
wg_view_page_class_init (WgViewPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->leave = leave;
  page_class->update = update;
  page_class->get_viewport = get_viewport;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("view-page"));
  gtk_widget_class_bind_template_child (widget_class, WgViewPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgViewPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgViewPage, probe);
}

static void
wg_view_page_init (WgViewPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
