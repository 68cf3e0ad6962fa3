#include "unreal/water/wg-state-file.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "files/wg-file.h"
#include "sim/wg-spark-types.h"

#include <glib/gi18n.h>
#include <math.h>

/* As with WgReader the first failure sticks, and an absent member changes nothing. */
typedef struct
{
  const WgJsonValue *object;
  GError **failure;
} Reader;

static void G_GNUC_PRINTF (3, 4)
    refuse (const Reader *reader, const char *name, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *wanted = g_strdup_vprintf (format, args);
  va_end (args);
  if (*reader->failure == NULL)
    /* Translators: the second is such as "a list". */
    wg_fail (reader->failure, WG_ERROR_DAMAGED, _ ("In this state, “%s” must be %s."), name,
             wanted);
}

static const WgJsonValue *
get_member (const Reader *reader, const char *name)
{
  const WgJsonValue *node = wg_json_get (reader->object, name);

  return node == NULL || node->kind == WG_JSON_NULL || *reader->failure != NULL ? NULL : node;
}

static Reader
enter (const Reader *reader, const char *name, const WgJsonValue *node)
{
  if (node != NULL && node->kind != WG_JSON_OBJECT)
    refuse (reader, name, _ ("an object"));
  return (Reader){ node != NULL && node->kind == WG_JSON_OBJECT ? node : NULL, reader->failure };
}

static const WgJsonValue *
to_list (const Reader *reader, const char *name, const WgJsonValue *node, guint most)
{
  if (node != NULL && node->kind == WG_JSON_ARRAY && wg_json_count (node) <= most)
    return node;
  if (node != NULL)
    refuse (reader, name, _ ("a list no longer than %u"), most);
  return NULL;
}

static double
to_number (const Reader *reader,
           const char *name,
           const WgJsonValue *node,
           const WgSimPropertyInfo *range,
           double otherwise)
{
  if (node == NULL)
    return otherwise;

  double value = node->kind == WG_JSON_NUMBER ? g_ascii_strtod (node->text, NULL)
                 : node->kind == WG_JSON_BOOL ? g_str_equal (node->text, "true")
                                              : NAN;
  if (value >= range->minimum && value <= range->maximum &&
      (range->is_real || value == trunc (value)))
    return range->is_real ? (float) value : value;
  refuse (reader, name,
          range->is_real ? _ ("a number from %.10g to %.10g")
                         : _ ("a whole number from %.10g to %.10g"),
          range->minimum, range->maximum);
  return otherwise;
}

static gint64
to_int (const Reader *reader,
        const char *name,
        const WgJsonValue *node,
        gint64 least,
        gint64 most,
        gint64 otherwise)
{
  return to_number (reader, name, node, &(WgSimPropertyInfo){ .minimum = least, .maximum = most },
                    otherwise);
}

static gint64
read_int (const Reader *reader, const char *name, gint64 least, gint64 most, gint64 otherwise)
{
  return to_int (reader, name, get_member (reader, name), least, most, otherwise);
}

static const char *
read_text (const Reader *reader, const char *name, const char *otherwise)
{
  const WgJsonValue *node = get_member (reader, name);

  if (node != NULL && node->kind == WG_JSON_STRING)
    return node->text;
  if (node != NULL)
    refuse (reader, name, _ ("text"));
  return otherwise;
}

/* Bytes may be written as hex or as a list of numbers. */
static void
to_bytes (const Reader *reader, const char *name, const WgJsonValue *node, void *out, gsize size)
{
  if (node == NULL)
    return;
  if (node->kind == WG_JSON_ARRAY && wg_json_count (node) == size)
    {
      for (gsize i = 0; i < size; i++)
        ((guint8 *) out)[i] = to_int (reader, name, wg_json_get_member (node, i)->value, 0, 255, 0);
      return;
    }

  g_autoptr (GBytes) bytes = node->kind == WG_JSON_STRING ? wg_text_parse_hex (node->text) : NULL;
  if (bytes == NULL || g_bytes_get_size (bytes) != size)
    refuse (reader, name, _ ("%zu bytes, as hex or as a list"), size);
  else if (size > 0)
    memcpy (out, g_bytes_get_data (bytes, NULL), size);
}

static void
read_bytes (const Reader *reader, const char *name, void *out, gsize size)
{
  to_bytes (reader, name, get_member (reader, name), out, size);
}

static void
read_properties (const Reader *reader, WgSim *sim, gboolean motion)
{
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    {
      const WgSimPropertyInfo *info = wg_sim_property_get_info (i);

      if (!wg_sim_property_applies (i, sim->kind) || info->use == WG_SIM_USE_LOADING ||
          (info->use == WG_SIM_USE_MOTION) != motion)
        continue;

      double value =
          to_number (reader, info->name, get_member (reader, info->name), info, sim->properties[i]);
      if (value != sim->properties[i])
        wg_sim_set_property (sim, i, value);
    }
}

static gboolean
is_particle (const WgSim *sim, int index)
{
  return sim->kind == WG_SIM_FIRE && sim->slots[index].type >= WG_FIRST_PARTICLE;
}

static void
read_slots (const Reader *reader, const char *name, WgSim *sim)
{
  const WgJsonValue *list = to_list (reader, name, get_member (reader, name), sim->n_slots);

  if (list == NULL)
    return;
  /* A Fire's whole list has its dead slots too, and so does not say how many are live. */
  if (sim->kind != WG_SIM_FIRE || wg_json_count (list) < (guint) sim->n_slots)
    sim->n_live = wg_json_count (list);
  for (int i = 0; i < sim->n_slots; i++)
    {
      sim->slots[i] = (WgSlot){ 0 };
      if ((guint) i < wg_json_count (list))
        to_bytes (reader, name, wg_json_get_member (list, i)->value, &sim->slots[i],
                  sizeof (WgSlot));
      sim->tags[i] = is_particle (sim, i) ? 0 : WG_FIRST_RESTORED_ID + i;
    }
}

/* The table may be cut short after the part that its generator uses. */
static void
read_random (const Reader *reader, WgRandom *random)
{
  const WgJsonValue *table = get_member (reader, "random");
  gsize given = table == NULL                   ? 0
                : table->kind == WG_JSON_STRING ? strlen (table->text) / 2
                                                : wg_json_count (table);
  gboolean is_cut = given == wg_generator_get_size (WG_GENERATOR_BYTES) ||
                    given == wg_generator_get_size (WG_GENERATOR_WORDS);

  to_bytes (reader, "random", table, random->table, is_cut ? given : WG_RANDOM_SIZE);
  random->position = read_int (reader, "random_pos", 0, 255, random->position);
}

static void
read_state (const Reader *reader, WgSim *sim, WgRandom *random)
{
  if (sim->kind == WG_SIM_ANIMATION)
    {
      sim->film_index = read_int (reader, "frame", 0, sim->spec->film->len - 1, sim->film_index);
      return;
    }
  if (sim->kind == WG_SIM_ICE)
    {
      read_properties (reader, sim, TRUE);
      sim->last_u = read_int (reader, "last_u", G_MININT32, G_MAXINT32, sim->last_u);
      sim->last_v = read_int (reader, "last_v", G_MININT32, G_MAXINT32, sim->last_v);
      sim->force = read_int (reader, "force", 0, 1, sim->force);
      for (int role = 0; role < WG_SIM_N_ROLES; role++)
        g_clear_pointer (&sim->drawn[role], wg_image_unref);
    }
  else if (sim->kind == WG_SIM_FIRE)
    {
      read_slots (reader, "slots", sim);
      sim->n_live = read_int (reader, "num_sparks", 0, sim->n_slots, sim->n_live);
      sim->stars = read_int (reader, "star_status", 0, 1, sim->stars);
    }
  else
    {
      read_slots (reader, "drops", sim);
      sim->parity = read_int (reader, "parity", 0, 255, sim->parity);
      read_bytes (reader, "field", sim->field, wg_sim_count_pixels (sim) / 2);
    }
  sim->phase = read_int (reader, "phase", 0, G_MAXUINT32, sim->phase);
  read_bytes (reader, "pixels", sim->pixels, wg_sim_count_pixels (sim));
  read_random (reader, random);
}

static gboolean
finish (GError *failure, GError **error)
{
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

gboolean
wg_state_object_read (const WgJsonValue *object, WgSim *sim, WgRandom *random, GError **error)
{
  g_return_val_if_fail (object != NULL && sim != NULL && random != NULL, FALSE);

  GError *failure = NULL;

  read_state (&(Reader){ object, &failure }, sim, random);
  return finish (failure, error);
}

static void
read_input (const Reader *parent, WgSim *sim, WgSimRole role)
{
  Reader reader =
      enter (parent, wg_sim_role_get_name (role), get_member (parent, wg_sim_role_get_name (role)));

  if (get_member (&reader, "pixels") == NULL)
    return;

  int width = read_int (&reader, "width", 1, sim->width, sim->width);
  int height = read_int (&reader, "height", 1, sim->height, sim->height);
  g_autoptr (WgImage) picture = wg_image_new_indexed (width, height, wg_sim_get_palette (sim));

  read_bytes (&reader, "pixels", picture->indices, wg_image_count_texels (picture));
  read_bytes (&reader, "palette", picture->palette, WG_PALETTE_SIZE * sizeof (WgColour));
  if (*reader.failure == NULL)
    wg_sim_set_input (sim, role, read_text (&reader, "name", wg_sim_role_get_name (role)), picture,
                      WG_SIM_NONE);
}

static void
read_tags (const Reader *reader, WgSim *sim)
{
  const WgJsonValue *origins =
      to_list (reader, "stored_slots", get_member (reader, "stored_slots"), sim->n_live);
  const WgJsonValue *off = to_list (reader, "off", get_member (reader, "off"), sim->n_live);

  for (guint i = 0; i < wg_json_count (origins); i++)
    {
      int stored = to_int (reader, "stored_slots", wg_json_get_member (origins, i)->value,
                           WG_SIM_NONE, WG_MAX_SPARKS, WG_SIM_NONE);

      if (stored != WG_SIM_NONE)
        sim->tags[i] = stored + 1;
    }
  for (guint i = 0; i < wg_json_count (off); i++)
    sim->tags[to_int (reader, "off", wg_json_get_member (off, i)->value, 0, sim->n_live - 1, 0)] |=
        WG_TAG_OFF;
}

static void
read_texture (const Reader *reader, WgSim *sim, WgRandom *random)
{
  const char *kind = read_text (reader, "class", wg_sim_kind_get_name (sim->kind));
  int width = read_int (reader, "width", 1, G_MAXINT32, sim->width);
  int height = read_int (reader, "height", 1, G_MAXINT32, sim->height);

  if (*reader->failure == NULL &&
      (g_ascii_strcasecmp (kind, wg_sim_kind_get_name (sim->kind)) != 0 || width != sim->width ||
       height != sim->height))
    wg_fail (reader->failure, WG_ERROR_USAGE,
             _ ("This state has the class “%s” and is %d × %d, but %s has “%s” and is %d × %d. "
                "Choose the texture that it was saved from."),
             kind, width, height, sim->spec->name, wg_sim_kind_get_name (sim->kind), sim->width,
             sim->height);

  Reader properties = enter (reader, "props", get_member (reader, "props"));
  Reader state = enter (reader, "state", get_member (reader, "state"));

  read_properties (&properties, sim, FALSE);
  if (sim->kind == WG_SIM_ICE)
    read_input (reader, sim, WG_SIM_GLASS);
  if (sim->kind == WG_SIM_ICE || sim->kind == WG_SIM_WET)
    read_input (reader, sim, WG_SIM_SOURCE);
  read_state (state.object != NULL ? &state : reader, sim, random);
  read_tags (reader, sim);
}

/* Without this, any JSON object would pass for a state with every member left out. */
static gboolean
has_state_member (const Reader *reader, const WgSim *sim)
{
  g_autoptr (JsonObject) ours = wg_state_object_new (sim, &(WgRandom){ 0 });
  Reader state = enter (reader, "state", get_member (reader, "state"));
  JsonObjectIter iter;
  const char *name;

  json_object_iter_init (&iter, ours);
  while (json_object_iter_next (&iter, &name, NULL))
    if (get_member (state.object != NULL ? &state : reader, name) != NULL)
      return TRUE;
  return FALSE;
}

static void
read_engine (const Reader *reader, WgSimState *state)
{
  const char *name = read_text (reader, "engine", NULL);
  WgEngine engine =
      wg_json_get_number (reader->object, "version") == 1 ? WG_ENGINE_UT436 : state->engine;

  if (name != NULL && !wg_engine_find (name, &engine))
    refuse (reader, "engine", _ ("one of %s"), WG_ENGINE_CHOICES);
  wg_sim_state_set_engine (state, engine);
}

static void
check_random_position (const Reader *reader, const WgSimState *state)
{
  WgGenerator generator = wg_engine_get_rules (state->engine)->generator;

  if ((state->random.position & ~wg_generator_get_position_mask (generator)) != 0)
    refuse (reader, "random_pos",
            generator == WG_GENERATOR_WORDS ? _ ("a multiple of 4 for %s")
                                            : _ ("less than 64 for %s"),
            wg_engine_get_name (state->engine));
}

static void
read_file (const Reader *reader, WgSimState *state, gboolean is_dump)
{
  if (!g_str_equal (read_text (reader, "format", WG_STATE_FILE_FORMAT), WG_STATE_FILE_FORMAT))
    refuse (reader, "format", "“%s”", WG_STATE_FILE_FORMAT);
  if (read_int (reader, "version", 1, G_MAXINT32, 1) > WG_STATE_FILE_VERSION)
    wg_fail (reader->failure, WG_ERROR_UNSUPPORTED,
             _ ("This state was saved by a later Waterglass. Update to load it."));
  if (!is_dump)
    read_engine (reader, state);
  state->step = read_int (reader, "step", 0, WG_MAX_SIM_STEP, state->step);
  read_texture (reader, state->textures[0], &state->random);
  if (!has_state_member (reader, state->textures[0]) && *reader->failure == NULL)
    wg_fail (reader->failure, WG_ERROR_DAMAGED,
             _ ("This is not a state of %s: it has none of the members, such as “pixels”."),
             state->textures[0]->spec->name);

  const WgJsonValue *others =
      to_list (reader, "others", get_member (reader, "others"), WG_MAX_SIM_TEXTURES);
  if (wg_json_count (others) >= state->n_textures)
    wg_fail (
        reader->failure, WG_ERROR_USAGE,
        _ ("This state was saved with other procedural inputs. Choose the same source again."));
  for (guint i = 0; i < wg_json_count (others) && *reader->failure == NULL; i++)
    {
      Reader other = enter (reader, "others", wg_json_get_member (others, i)->value);

      read_texture (&other, state->textures[i + 1], &state->random);
    }
  if (!is_dump)
    check_random_position (reader, state);
}

/* `contents` is NULL unless the file is a dump. */
static WgSimState *
read_source (const WgSimState *base, WgSource *source, WgStateContents *contents, GError **error)
{
  g_autoptr (WgJsonValue) root = wg_json_read_file (source, WG_MAX_STATE_FILE_BYTES, error);
  GError *failure = NULL;

  if (root != NULL && root->kind != WG_JSON_OBJECT)
    wg_fail (error, WG_ERROR_DAMAGED, _ ("A state is one JSON object."));
  if (root == NULL || root->kind != WG_JSON_OBJECT)
    {
      g_prefix_error (error, "%s ", _ ("This is not a saved state."));
      return NULL;
    }

  g_autoptr (WgSimState) state = wg_sim_state_copy (base);
  Reader file = { root, &failure }, inner = { get_member (&file, "state") ?: root, &failure };

  read_file (&file, state, contents != NULL);
  if (contents != NULL)
    *contents = (WgStateContents){ get_member (&inner, "field") != NULL,
                                   get_member (&inner, "pixels") != NULL };
  return finish (failure, error) ? g_steal_pointer (&state) : NULL;
}

WgSimState *
wg_state_file_decode (const WgSimState *base, GBytes *bytes, GError **error)
{
  g_return_val_if_fail (base != NULL && bytes != NULL, NULL);

  g_autoptr (WgSource) source = wg_source_new_for_bytes ("", bytes, NULL);

  return read_source (base, source, NULL, error);
}

static WgSimState *
read_path (const WgSimState *base, const char *path, WgStateContents *contents, GError **error)
{
  g_autoptr (WgSource) source = wg_file_open (path, error);
  WgSimState *state = source != NULL ? read_source (base, source, contents, error) : NULL;

  if (state == NULL && source != NULL)
    g_prefix_error (error, "%s: ", wg_source_get_name (source));
  return state;
}

WgSimState *
wg_state_file_load (const WgSimState *base, const char *path, GError **error)
{
  g_return_val_if_fail (base != NULL && path != NULL, NULL);

  return read_path (base, path, NULL, error);
}

WgSimState *
wg_state_file_load_dump (const WgSimState *base,
                         const char *path,
                         WgStateContents *contents,
                         GError **error)
{
  g_return_val_if_fail (base != NULL && path != NULL && contents != NULL, NULL);

  return read_path (base, path, contents, error);
}
