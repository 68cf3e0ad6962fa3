#include "shell/widgets/wg-viewport-private.h"

#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl.h"

#include <math.h>

G_DEFINE_FINAL_TYPE (WgViewport, wg_viewport, GTK_TYPE_WIDGET)

enum
{
  PICKED,
  NUDGED,
  PROBE_CHANGED,
  ZOOM_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

/* All of a display's contexts share their objects, so one renderer serves every viewport. */
static WgGl *shared_gl;

static int
get_scale (WgViewport *self)
{
  return gtk_widget_get_scale_factor (GTK_WIDGET (self));
}

static WgTheme
get_theme (WgViewport *self)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (GTK_WIDGET (self)));
  WgTheme theme = wg_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()),
                                get_scale (self));

  theme.font = g_intern_string (pango_font_description_get_family (font) ?: theme.font);
  return theme;
}

static const WgCanvas *
get_canvas (WgViewport *self)
{
  if (self->canvas == NULL)
    {
      WgTheme theme = get_theme (self);

      self->canvas = wg_canvas_new (
          MAX (1, gtk_widget_get_width (GTK_WIDGET (self))) * theme.scale,
          MAX (1, gtk_widget_get_height (GTK_WIDGET (self))) * theme.scale, &theme, &self->camera);
      if (self->subject != NULL)
        self->view->compose (self->canvas, self->subject, self->settings);
    }
  return self->canvas;
}

static gboolean
announce (gpointer data)
{
  WgViewport *self = data;

  self->announce = 0;
  g_signal_emit (self, signals[ZOOM_CHANGED], 0);
  g_signal_emit (self, signals[PROBE_CHANGED], 0);
  return G_SOURCE_REMOVE;
}

/* Listeners hear later, and once: they change labels, which must not happen during a layout. */
void
wg_viewport_refresh (WgViewport *self)
{
  g_clear_pointer (&self->canvas, wg_canvas_free);
  g_clear_object (&self->frame);
  if (self->area != NULL)
    gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->announce == 0)
    self->announce = g_idle_add_full (G_PRIORITY_HIGH_IDLE, announce, self, NULL);
}

void
wg_viewport_show (WgViewport *self,
                  const WgView *view,
                  gconstpointer subject,
                  const WgViewSettings *settings)
{
  self->view = view;
  self->subject = subject;
  self->settings = settings;
  wg_viewport_refresh (self);
}

const WgFrame *
wg_viewport_find_frame (WgViewport *self, double x, double y)
{
  return wg_canvas_find_frame (get_canvas (self), (int) (x * get_scale (self)),
                               (int) (y * get_scale (self)));
}

double
wg_viewport_get_zoom (WgViewport *self)
{
  const WgFrame *frame = wg_viewport_find_frame (self, -1, -1);

  return frame != NULL ? frame->placement.zoom_x : 0;
}

void
wg_viewport_zoom_at (WgViewport *self, double zoom, double x, double y)
{
  const WgFrame *frame = wg_viewport_find_frame (self, x, y);

  if (frame == NULL)
    return;
  if (wg_rect_contains (frame->area, (int) (x * get_scale (self)), (int) (y * get_scale (self))))
    wg_zoom_set_at (&self->camera, frame, zoom, x * get_scale (self), y * get_scale (self));
  else
    wg_zoom_set_at (&self->camera, frame, zoom, frame->area.x + frame->area.width / 2.0,
                    frame->area.y + frame->area.height / 2.0);
  wg_viewport_refresh (self);
}

void
wg_viewport_set_zoom (WgViewport *self, double zoom)
{
  if (zoom > 0)
    {
      wg_viewport_zoom_at (self, zoom, -1, -1);
      return;
    }
  self->camera = (WgZoom){ 0 };
  wg_viewport_refresh (self);
}

void
wg_viewport_pan (WgViewport *self, double dx, double dy)
{
  const WgFrame *frame = wg_viewport_find_frame (self, -1, -1);

  if (frame == NULL)
    return;
  wg_zoom_pan (&self->camera, frame, dx, dy);
  wg_viewport_refresh (self);
}

void
wg_viewport_reveal (WgViewport *self, WgSpot spot)
{
  WgRect texel;

  if (self->camera.zoom == 0 || !wg_canvas_locate (get_canvas (self), spot, &texel))
    return;

  const WgFrame *frame = wg_canvas_find_frame (self->canvas, texel.x, texel.y);
  int x = texel.x + texel.width / 2, y = texel.y + texel.height / 2;
  if (frame != NULL && !wg_rect_contains (frame->area, x, y))
    wg_viewport_pan (self, frame->area.x + frame->area.width / 2.0 - x,
                     frame->area.y + frame->area.height / 2.0 - y);
}

WgSpot
wg_viewport_pick (WgViewport *self, double x, double y)
{
  /* The pointer is on a pixel's corner, and GTK's inverted matrices can leave it just short. */
  const double slack = 1.0 / 64;

  return wg_canvas_pick (get_canvas (self), (int) floor (x * get_scale (self) + slack),
                         (int) floor (y * get_scale (self) + slack));
}

gboolean
wg_viewport_locate (WgViewport *self, WgSpot spot, graphene_point_t *centre)
{
  WgRect texel;

  if (!wg_canvas_locate (get_canvas (self), spot, &texel))
    return FALSE;
  graphene_point_init (centre, (texel.x + texel.width / 2.0F) / get_scale (self),
                       (texel.y + texel.height / 2.0F) / get_scale (self));
  return TRUE;
}

GStrv
wg_viewport_probe (WgViewport *self)
{
  g_autoptr (GStrvBuilder) line = g_strv_builder_new ();
  WgSpot spot =
      self->has_pointer ? wg_viewport_pick (self, self->pointer.x, self->pointer.y) : WG_NO_SPOT;

  if (self->subject != NULL)
    self->view->probe (line, self->subject, self->settings,
                       spot.panel != WG_NO_PANEL ? spot : self->pinned);
  return g_strv_builder_end (line);
}

void
wg_viewport_pin (WgViewport *self, WgSpot spot)
{
  self->pinned = spot;
  wg_viewport_refresh (self);
}

void
wg_viewport_pick_nothing (WgViewport *self)
{
  if (self->subject != NULL)
    g_signal_emit (self, signals[PICKED], 0, &WG_NO_SPOT, GDK_BUTTON_PRIMARY);
}

WgImage *
wg_viewport_dup_image (WgViewport *self)
{
  return self->subject != NULL ? wg_cpu_draw (get_canvas (self)->drawing) : NULL;
}

const char *
wg_viewport_get_renderer (WgViewport *self)
{
  return self->area != NULL && shared_gl != NULL ? wg_gl_get_description (shared_gl) : "CPU";
}

static gboolean
drop_area (gpointer data)
{
  WgViewport *self = data;

  g_clear_pointer (&self->area, gtk_widget_unparent);
  wg_viewport_refresh (self);
  return G_SOURCE_REMOVE;
}

static void
fall_back_on_cpu (WgViewport *self, const GError *error)
{
  g_debug ("Drawing on the CPU: %s", error->message);
  g_idle_add_full (G_PRIORITY_HIGH, drop_area, g_object_ref (self), g_object_unref);
}

/* A version of 0 takes whatever the display has. */
static GdkGLContext *
create_context (WgViewport *self, int major, int minor, GError **error)
{
  g_autoptr (GdkGLContext) context = gdk_surface_create_gl_context (
      gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self))), error);

  if (context == NULL)
    return NULL;
  gdk_gl_context_set_required_version (context, major, minor);
  return gdk_gl_context_realize (context, error) ? g_steal_pointer (&context) : NULL;
}

/* GTK asks for OpenGL 3.2, and some drivers give exactly what is asked for. There is no OpenGL ES
 * 3.3, so a display that has only ES refuses the first request and grants the second. */
static GdkGLContext *
on_create_context (WgViewport *self, GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;
  GdkGLContext *context = create_context (self, 3, 3, NULL) ?: create_context (self, 0, 0, &error);

  if (context != NULL)
    return context;
  g_signal_stop_emission_by_name (area, "create-context");
  gtk_gl_area_set_error (area, error);
  fall_back_on_cpu (self, error);
  return NULL;
}

static gboolean
on_render (WgViewport *self)
{
  g_autoptr (GError) error = NULL;

  if (shared_gl == NULL)
    shared_gl = wg_gl_new (&error);
  if (shared_gl == NULL || !wg_gl_draw (shared_gl, get_canvas (self)->drawing, &error))
    fall_back_on_cpu (self, error);
  return TRUE;
}

GdkTexture *
wg_viewport_make_texture (WgImage *image)
{
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (image->colours, wg_image_count_bytes (image),
                                  (GDestroyNotify) wg_image_unref, wg_image_ref (image));

  return gdk_memory_texture_new (image->width, image->height, GDK_MEMORY_R8G8B8A8, bytes,
                                 image->width * sizeof (WgColour));
}

static void
wg_viewport_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WgViewport *self = WG_VIEWPORT (widget);

  if (self->area != NULL && gtk_gl_area_get_error (GTK_GL_AREA (self->area)) == NULL)
    {
      gtk_widget_snapshot_child (widget, self->area, snapshot);
      return;
    }
  if (gtk_widget_get_width (widget) == 0 || gtk_widget_get_height (widget) == 0)
    return;
  if (self->frame == NULL)
    {
      g_autoptr (WgImage) image = wg_cpu_draw (get_canvas (self)->drawing);
      self->frame = wg_viewport_make_texture (image);
    }
  gtk_snapshot_append_texture (
      snapshot, self->frame,
      &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
}

static void
wg_viewport_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WgViewport *self = WG_VIEWPORT (widget);

  if (self->area != NULL)
    {
      gtk_widget_measure (self->area, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_allocate (self->area, width, height, baseline, NULL);
    }
  if (self->canvas == NULL || self->canvas->drawing->width != width * get_scale (self) ||
      self->canvas->drawing->height != height * get_scale (self))
    wg_viewport_refresh (self);
}

static void
wg_viewport_dispose (GObject *object)
{
  WgViewport *self = WG_VIEWPORT (object);

  self->subject = NULL;
  g_clear_pointer (&self->area, gtk_widget_unparent);
  G_OBJECT_CLASS (wg_viewport_parent_class)->dispose (object);
}

static void
wg_viewport_finalize (GObject *object)
{
  WgViewport *self = WG_VIEWPORT (object);

  g_clear_handle_id (&self->announce, g_source_remove);
  g_clear_pointer (&self->canvas, wg_canvas_free);
  g_clear_object (&self->frame);
  G_OBJECT_CLASS (wg_viewport_parent_class)->finalize (object);
}

static void
wg_viewport_class_init (WgViewportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_viewport_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_viewport_finalize;
  widget_class->snapshot = wg_viewport_snapshot;
  widget_class->size_allocate = wg_viewport_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "picture-viewport");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  signals[PICKED] = g_signal_new ("picked", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_UINT);
  signals[NUDGED] = g_signal_new ("nudged", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  signals[PROBE_CHANGED] = g_signal_new ("probe-changed", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[ZOOM_CHANGED] = g_signal_new ("zoom-changed", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
wg_viewport_init (WgViewport *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->pinned = WG_NO_SPOT;
  self->area = g_object_new (GTK_TYPE_GL_AREA, "auto-render", FALSE, "can-target", FALSE,
                             "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_widget_set_parent (self->area, widget);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_cursor_from_name (widget, "crosshair");
  wg_viewport_add_controllers (self);

  g_object_connect (self->area, "swapped-signal::create-context", on_create_context, self,
                    "swapped-signal::render", on_render, self, NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (wg_viewport_refresh), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (wg_viewport_refresh), self, G_CONNECT_SWAPPED);
}
