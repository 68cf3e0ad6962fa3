#include "shell/widgets/wg-job-row.h"

#include "base/wg-job.h"
#include "shell/widgets/wg-widgets.h"

#define POLL_MILLISECONDS 100

struct _WgJobRow
{
  GtkBox parent_instance;
  GtkLabel *title;
  GtkProgressBar *bar;
  WgProgress *progress; /* the work's, so valid only while that is not cancelled */
  GCancellable *running;
  guint poll;
};

G_DEFINE_FINAL_TYPE (WgJobRow, wg_job_row, GTK_TYPE_BOX)

typedef struct
{
  const WgJobType *type;
  gpointer owner;
  gpointer data;
} Running;

static void
stop (WgJobRow *self)
{
  g_clear_handle_id (&self->poll, g_source_remove);
  wg_job_cancel (&self->running);
}

void
wg_job_row_dismiss (WgJobRow *self)
{
  g_return_if_fail (WG_IS_JOB_ROW (self));

  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_object (&self->running);
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self))), GTK_WIDGET (self));
}

static void
on_cancel (WgJobRow *self)
{
  stop (self);
  wg_job_row_dismiss (self);
}

static void
run (gpointer data, WgJob *job)
{
  Running *running = data;

  running->type->run (running->data, job);
}

static void
done (gpointer self, gpointer data, const GError *error)
{
  Running *running = data;

  wg_job_row_dismiss (self);
  running->type->done (running->owner, running->data, error);
}

static void
clear (gpointer data)
{
  Running *running = data;

  running->type->clear (running->data);
  g_free (running->data);
}

/* The row appears on the first poll, so a job that is over at once never flashes. */
static gboolean
poll_progress (gpointer data)
{
  WgJobRow *self = data;

  gtk_widget_set_visible (data, TRUE);
  if (g_atomic_int_get (&self->progress->total) > 0)
    gtk_progress_bar_set_fraction (self->bar, wg_progress_get_fraction (self->progress));
  else
    gtk_progress_bar_pulse (self->bar);
  return G_SOURCE_CONTINUE;
}

WgJobRow *
wg_job_row_watch (GtkBox *box, const char *title, WgProgress *progress, GCancellable *stopper)
{
  WgJobRow *self = g_object_new (WG_TYPE_JOB_ROW, NULL);

  gtk_label_set_text (self->title, title);
  gtk_box_append (box, GTK_WIDGET (self));
  self->progress = progress;
  g_set_object (&self->running, stopper);
  self->poll = g_timeout_add (POLL_MILLISECONDS, poll_progress, self);
  return self;
}

void
wg_job_row_start (
    GtkBox *box, const char *title, const WgJobType *type, gpointer owner, gpointer data)
{
  static const WgJobType shown = { run, done, clear };
  WgJobRow *self = wg_job_row_watch (box, title, NULL, NULL);

  self->progress = wg_job_start (&shown, self, &self->running,
                                 g_memdup2 (&(Running){ type, owner, data }, sizeof (Running)));
}

static void
wg_job_row_dispose (GObject *object)
{
  stop (WG_JOB_ROW (object));
  G_OBJECT_CLASS (wg_job_row_parent_class)->dispose (object);
}

static void
wg_job_row_class_init (WgJobRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_job_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("job-row"));
  gtk_widget_class_bind_template_child (widget_class, WgJobRow, title);
  gtk_widget_class_bind_template_child (widget_class, WgJobRow, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
wg_job_row_init (WgJobRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
