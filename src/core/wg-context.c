#include "core/wg-context.h"

struct _WgContext
{
  char *game_root;
  WgContext *original;
  int replacing;
  GVariant *options;

  GRecMutex mutex;      /* one service may ask for another as it is made */
  GHashTable *services; /* by WgServiceType */
};

WgContext *
wg_context_new (const char *game_root)
{
  WgContext *context = g_atomic_rc_box_new0 (WgContext);

  context->game_root = game_root != NULL ? g_canonicalize_filename (game_root, NULL) : NULL;
  context->services = g_hash_table_new (NULL, NULL);
  g_rec_mutex_init (&context->mutex);
  return context;
}

WgContext *
wg_context_new_scratch (WgContext *original)
{
  g_return_val_if_fail (original != NULL, NULL);

  WgContext *context = wg_context_new (original->game_root);
  context->original = wg_context_ref (original);
  context->replacing = wg_context_get_replacing (original);
  wg_context_set_options (context, original->options);
  return context;
}

WgContext *
wg_context_ref (WgContext *context)
{
  g_return_val_if_fail (context != NULL, NULL);

  return g_atomic_rc_box_acquire (context);
}

static void
free_service (gpointer type, gpointer service, gpointer data)
{
  ((const WgServiceType *) type)->free (service);
}

static void
context_clear (gpointer data)
{
  WgContext *context = data;

  g_hash_table_foreach (context->services, free_service, NULL);
  g_hash_table_unref (context->services);
  g_rec_mutex_clear (&context->mutex);
  g_clear_pointer (&context->original, wg_context_unref);
  g_clear_pointer (&context->options, g_variant_unref);
  g_free (context->game_root);
}

void
wg_context_unref (WgContext *context)
{
  g_return_if_fail (context != NULL);

  g_atomic_rc_box_release_full (context, context_clear);
}

const char *
wg_context_get_game_root (WgContext *context)
{
  g_return_val_if_fail (context != NULL, NULL);

  return context->game_root;
}

WgContext *
wg_context_get_original (WgContext *context)
{
  g_return_val_if_fail (context != NULL, NULL);

  return context->original;
}

gboolean
wg_context_get_replacing (WgContext *context)
{
  g_return_val_if_fail (context != NULL, FALSE);

  return g_atomic_int_get (&context->replacing);
}

void
wg_context_set_replacing (WgContext *context, gboolean replacing)
{
  g_return_if_fail (context != NULL);

  g_atomic_int_set (&context->replacing, replacing);
}

GVariant *
wg_context_get_options (WgContext *context)
{
  g_return_val_if_fail (context != NULL, NULL);

  return context->options;
}

void
wg_context_set_options (WgContext *context, GVariant *options)
{
  g_return_if_fail (context != NULL && context->options == NULL);

  context->options = options != NULL ? g_variant_ref_sink (options) : NULL;
}

gpointer
wg_context_get_service (WgContext *context, const WgServiceType *type)
{
  g_return_val_if_fail (context != NULL && type != NULL, NULL);

  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&context->mutex);
  gpointer service = g_hash_table_lookup (context->services, type);

  if (service == NULL)
    g_hash_table_insert (context->services, (gpointer) type, service = type->create (context));
  return service;
}
