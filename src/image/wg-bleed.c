#include "image/wg-bleed.h"

enum
{
  EMPTY,
  QUEUED,
  FILLED
};

/* Returns the mean of the filled neighbours, and queues the empty ones. */
static WgColour
visit (const WgImage *image, guint8 *states, guint32 at, GArray *queue)
{
  int x = at % image->width, y = at / image->width;
  guint red = 0, green = 0, blue = 0, count = 0;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, image->height - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, image->width - 1); column++)
      {
        guint32 next = row * image->width + column;

        if (states[next] == EMPTY)
          {
            states[next] = QUEUED;
            g_array_append_val (queue, next);
          }
        else if (states[next] == FILLED)
          {
            red += WG_RED (image->colours[next]);
            green += WG_GREEN (image->colours[next]);
            blue += WG_BLUE (image->colours[next]);
            count++;
          }
      }
  count = MAX (count, 1);
  return WG_RGBA ((red + count / 2) / count, (green + count / 2) / count,
                  (blue + count / 2) / count, 0);
}

WgImage *
wg_bleed (const WgImage *image)
{
  g_return_val_if_fail (image != NULL, NULL);

  WgImage *result = wg_image_new_rgba (image->width, image->height);
  guint32 n_texels = wg_image_count_texels (image), n_empty = 0;
  g_autofree guint8 *states = g_malloc0 (n_texels);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 at = 0; at < n_texels; at++)
    {
      result->colours[at] =
          image->indices != NULL ? image->palette[image->indices[at]] : image->colours[at];
      states[at] = WG_ALPHA (result->colours[at]) > 0 ? FILLED : EMPTY;
      n_empty += states[at] == EMPTY;
    }
  for (guint32 at = 0; at < n_texels && n_empty > 0; at++)
    if (states[at] == FILLED)
      visit (result, states, at, queue);

  for (guint start = 0, end; start < (end = queue->len); start = end)
    {
      for (guint i = start; i < end; i++)
        {
          guint32 at = g_array_index (queue, guint32, i);

          result->colours[at] = visit (result, states, at, queue);
        }
      for (guint i = start; i < end; i++)
        states[g_array_index (queue, guint32, i)] = FILLED;
    }
  return result;
}
